import { z } from 'zod';
import { TOKEN_NAME_LENGTH } from '../views';
import { corpusOperations } from './corpus-operations';
import { ID_PATTERN } from './ids';
import type { Operation } from './route';
import * as models from './model-schemas';
import * as schemas from './schemas';

const id = z.string().regex(ID_PATTERN);
const byId = z.object({ id });
const byResult = z.object({
  id,
  algorithm: z
    .string()
    .regex(/^[a-z0-9-]+$/)
    .describe('An id, or `best` for the one that the verdict names.'),
});
const nameOf = (longest: number) =>
  z
    .string()
    .trim()
    .min(1, 'A name cannot be empty.')
    .max(longest, `A name can have at most ${longest} characters. Choose a shorter one.`);
const name = nameOf(255);
const fileName = name.default('table.csv').describe("The file's name.");
const ofAnalysis = z.object({
  analysis: id.optional().describe('An earlier analysis. Default: the latest.'),
});
const tuned = z.object({
  tuned: z.boolean().default(false).describe('The tuned result, not the default one.'),
});
const { types } = schemas.options.shape;
const uploadQuery = z.object({
  name: fileName,
  ...schemas.options.shape,
  types: types.meta({
    description: 'Such as zip=nominal or size=ordinal:S<M<L.',
    override: { items: { type: 'string' } },
  }),
});
const RESULT = '/api/analyses/{id}/results/{algorithm}';
const MODEL = '/api/models/{id}';
const PREDICTING = {
  method: 'post',
  summary: 'Label new rows, given as a file or as JSON',
  query: z.object({
    name: fileName,
    format: z
      .enum(['csv', 'json', 'both'])
      .optional()
      .describe(
        'Default: JSON for JSON rows, else CSV. `both` is a form with the parts `remarks` and `predictions`.',
      ),
    ...models.wish.shape,
  }),
  body: 'file',
  jsonBody: models.newRows,
  answer: [200, 'text/csv', models.predicted],
} satisfies Omit<Operation, 'path'>;

/** The HTTP API. Routes validate with these schemas, and the OpenAPI document is made from them. */
export const operations = {
  uploadDataset: {
    method: 'post',
    path: '/api/datasets',
    summary: 'Store a file and start its analysis',
    query: uploadQuery.extend({ start: z.boolean().default(true).describe('False only stores the file.') }),
    body: 'file',
    answer: [202, schemas.created],
  },
  previewUpload: {
    method: 'post',
    path: '/api/preview',
    summary: 'Preview a file, or its first lines, without storing it',
    query: uploadQuery,
    body: 'file',
    answer: [200, schemas.preview],
  },
  addSample: {
    method: 'post',
    path: '/api/samples/{id}',
    summary: 'Store one of the samples listed in /samples/index.json',
    params: z.object({ id: z.string() }),
    answer: [202, schemas.created],
  },
  listDatasets: {
    method: 'get',
    path: '/api/datasets',
    summary: 'List your datasets, newest first',
    answer: [200, schemas.datasetList],
  },
  getDataset: {
    method: 'get',
    path: '/api/datasets/{id}',
    summary: "Read an analysis's report so far",
    params: byId,
    query: ofAnalysis,
    answer: [200, schemas.datasetReport],
  },
  renameDataset: {
    method: 'patch',
    path: '/api/datasets/{id}',
    summary: 'Rename a dataset',
    params: byId,
    body: z.strictObject({ name }),
    answer: [200, schemas.datasetReport],
  },
  deleteDataset: {
    method: 'delete',
    path: '/api/datasets/{id}',
    summary: 'Delete a dataset with its analyses',
    params: byId,
    answer: [204],
  },
  followDataset: {
    method: 'get',
    path: '/api/datasets/{id}/events',
    summary: 'Follow a report: each event is a whole DatasetReport, until its status is final',
    params: byId,
    query: ofAnalysis,
    answer: [200, 'text/event-stream'],
  },
  previewDataset: {
    method: 'post',
    path: '/api/datasets/{id}/preview',
    summary: 'Preview a stored file with these options',
    params: byId,
    body: schemas.options,
    answer: [200, schemas.preview],
  },
  startAnalysis: {
    method: 'post',
    path: '/api/datasets/{id}/analyses',
    summary: 'Start another analysis of a stored file',
    params: byId,
    body: schemas.options,
    answer: [202, schemas.created],
  },
  cancelAnalysis: {
    method: 'post',
    path: '/api/analyses/{id}/cancel',
    summary: 'Stop an analysis, keeping its finished results',
    params: byId,
    answer: [202, schemas.created],
  },
  tuneAnalysis: {
    method: 'post',
    path: '/api/analyses/{id}/tune',
    summary: 'Add tuned results to an analysis',
    params: byId,
    answer: [202, schemas.created],
  },
  getProfiles: {
    method: 'get',
    path: '/api/analyses/{id}/profiles',
    summary: "Read each column's distribution by class",
    params: byId,
    answer: [200, schemas.profiles],
  },
  downloadReport: {
    method: 'get',
    path: '/api/analyses/{id}/report',
    summary: 'Download the report',
    params: byId,
    query: z.object({ format: z.enum(['json', 'csv']).default('json') }),
    answer: [200, schemas.report, 'text/csv'],
  },
  getDiagnostics: {
    method: 'get',
    path: RESULT,
    summary: "Read a result's confusion matrix and curves",
    params: byResult,
    query: tuned,
    answer: [200, schemas.diagnostics],
  },
  getExplanation: {
    method: 'get',
    path: `${RESULT}/explanation`,
    summary: 'Read the importance of each column, and the model where it can be read',
    params: byResult,
    query: tuned,
    answer: [200, schemas.explanation],
  },
  downloadScript: {
    method: 'get',
    path: `${RESULT}/script`,
    summary: 'Download a Python script that repeats the result from its cleaned table',
    params: byResult,
    query: tuned,
    answer: [200, 'text/x-python'],
  },
  downloadTable: {
    method: 'get',
    path: `${RESULT}/table`,
    summary: 'Download the cleaned table, with its folds, that the script reads',
    params: byResult,
    query: tuned,
    answer: [200, 'text/csv'],
  },
  cleanRows: {
    method: 'post',
    path: `${RESULT}/table`,
    summary: 'Clean new rows as the table was, for the script to predict',
    params: byResult,
    query: tuned.extend({ name: fileName }),
    body: 'file',
    answer: [200, 'text/csv'],
  },
  predict: {
    ...PREDICTING,
    path: `${RESULT}/predict`,
    params: byResult,
    query: tuned.extend(PREDICTING.query.shape),
  },
  getResultModel: {
    method: 'get',
    path: `${RESULT}/model`,
    summary:
      "Read a result's model, which is fitted to all the labelled rows and stored when it is first needed",
    params: byResult,
    query: tuned,
    answer: [200, models.model],
  },
  uploadModel: {
    method: 'post',
    path: '/api/models',
    summary: "Store a model's file",
    query: z.object({ name: name.default('uploaded.model').describe("The file's name.") }),
    body: 'file',
    answer: [201, schemas.created],
  },
  listModels: {
    method: 'get',
    path: '/api/models',
    summary: 'List your uploaded models, newest first',
    answer: [200, models.modelList],
  },
  getModel: {
    method: 'get',
    path: MODEL,
    summary: 'Read what a model is and promises',
    params: byId,
    answer: [200, models.model],
  },
  setCutOff: {
    method: 'patch',
    path: MODEL,
    summary: "Store a model's cut-off. An empty body goes back to the standard one",
    params: byId,
    body: models.wish,
    answer: [200, models.model],
  },
  deleteModel: { method: 'delete', path: MODEL, summary: 'Delete a model', params: byId, answer: [204] },
  downloadModel: {
    method: 'get',
    path: `${MODEL}/file`,
    summary: "Download a model's file, with its cut-off",
    params: byId,
    answer: [200, 'application/octet-stream'],
  },
  predictWithModel: { ...PREDICTING, path: `${MODEL}/predict`, params: byId },
  signIn: {
    method: 'post',
    path: '/api/session',
    summary: 'Sign in, which sets a cookie',
    body: z.strictObject({ email: z.string().trim(), password: z.string() }),
    answer: [204],
    open: true,
  },
  signOut: { method: 'delete', path: '/api/session', summary: 'Sign out', answer: [204], open: true },
  changePassword: {
    method: 'post',
    path: '/api/password',
    summary: 'Change your password, which ends your other sessions and your tokens',
    body: z.strictObject({ currentPassword: z.string(), newPassword: z.string() }),
    answer: [204],
  },
  listTokens: {
    method: 'get',
    path: '/api/tokens',
    summary: 'List your API tokens',
    answer: [200, schemas.tokenList],
  },
  createToken: {
    method: 'post',
    path: '/api/tokens',
    summary: 'Make an API token, which is shown only this once',
    body: z.strictObject({
      name: nameOf(TOKEN_NAME_LENGTH).regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be plain text'),
    }),
    answer: [201, schemas.newToken],
  },
  revokeToken: {
    method: 'delete',
    path: '/api/tokens/{id}',
    summary: 'Revoke an API token',
    params: z.object({ id: z.string().regex(/^\w+$/) }),
    answer: [204],
  },
  downloadCorpus: {
    method: 'get',
    path: '/api/corpus',
    summary: "Download the shipped corpus's measures and results",
    answer: [200, 'text/csv'],
    open: true,
  },
  ...corpusOperations,
  getHealth: {
    method: 'get',
    path: '/api/health',
    summary: 'Check that the app and its database are ready',
    answer: [200, schemas.health],
    open: true,
  },
  getOpenApi: {
    method: 'get',
    path: '/api/openapi.json',
    summary: 'Read this document',
    answer: [200, z.looseObject({})],
    open: true,
  },
} satisfies Record<string, Operation>;
