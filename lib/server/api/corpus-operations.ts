import { z } from 'zod';
import { CORPUS_SOURCES } from '@/lib/recommend/types';
import { ENTRY_STATUSES, type MyCorpus } from '../corpus-views';
import { ID_PATTERN } from './ids';
import type { Operation } from './route';

const id = z.string().regex(ID_PATTERN);
const source = z.enum(CORPUS_SOURCES).describe('Whose datasets your pages and new recommendations use.');
const entry = z.object({
  id: z.string().describe("The analysis's id, and the entry's in the corpus."),
  datasetId: z.string(),
  title: z.string(),
  target: z.string(),
  status: z
    .enum(ENTRY_STATUSES)
    .describe('It counts from `updating` on, which waits for tuned or newer results.'),
  error: z.string().nullable(),
});
const myCorpus = z
  .object({
    source,
    entries: z.array(entry),
    imports: z.array(z.object({ id: z.string(), name: z.string(), datasets: z.int() })),
  })
  .meta({ id: 'MyCorpus' }) satisfies z.ZodType<MyCorpus>;
const MINE = '/api/corpus/mine';

export const corpusOperations = {
  getMyCorpus: {
    method: 'get',
    path: MINE,
    summary: "List your corpus's entries and imported algorithms",
    answer: [200, myCorpus],
  },
  chooseCorpus: {
    method: 'patch',
    path: MINE,
    summary: 'Choose the shipped datasets, your own or both',
    body: z.strictObject({ source }),
    answer: [200, myCorpus],
  },
  downloadMyCorpus: {
    method: 'get',
    path: `${MINE}/table`,
    summary:
      'Download the measures and results of the datasets that you have chosen, with your imported scores',
    answer: [200, 'text/csv'],
  },
  addToCorpus: {
    method: 'post',
    path: `${MINE}/entries`,
    summary: 'Add finished analyses to your corpus',
    body: z.strictObject({ analyses: z.array(id).min(1).max(500) }),
    answer: [202, myCorpus],
  },
  removeFromCorpus: {
    method: 'delete',
    path: `${MINE}/entries/{id}`,
    summary: 'Take an analysis out of your corpus, with the scores that were imported for it',
    params: z.object({ id }),
    answer: [204],
  },
  importScores: {
    method: 'post',
    path: `${MINE}/imports`,
    summary:
      "Import outside algorithms' scores: a table of dataset, algorithm, and accuracy, balancedAccuracy, macroF1, auc or seconds",
    query: z.object({
      name: z
        .string()
        .trim()
        .min(1)
        .max(255)
        .default('scores.csv')
        .describe("The file's name, which names the algorithm if no column does."),
    }),
    body: 'file',
    answer: [200, myCorpus],
  },
  removeImport: {
    method: 'delete',
    path: `${MINE}/imports/{id}`,
    summary: 'Remove an imported algorithm',
    params: z.object({ id }),
    answer: [204],
  },
  downloadFolds: {
    method: 'get',
    path: '/api/analyses/{id}/folds',
    summary: "Download each row's part in each fold",
    params: z.object({ id }),
    answer: [200, 'text/csv'],
  },
} satisfies Record<string, Operation>;
