import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { test as base, expect } from '@playwright/test';
import { candidatesOf } from '@/lib/analysis/candidates';
import { operations } from '@/lib/server/api/operations';
import * as schemas from '@/lib/server/api/schemas';
import { Client, generatedCsv } from '@/test/client';

const test = base.extend<{ api: Client }>({ api: ({ baseURL }, use) => use(new Client(baseURL)) });

const penguins = readFileSync('public/samples/penguins.csv', 'utf8');
const small = generatedCsv(200, 4);
const TWO = { algorithms: 'oner,logistic-regression' };
const NO_SUCH_ID = '00000000-0000-4000-8000-000000000000';

async function expectError(pending: Promise<Response>, status: number, message: RegExp) {
  const response = await pending;
  expect(response.status).toBe(status);
  expect(schemas.error.parse(await response.json()).error.message).toMatch(message);
}

test('an upload streams its way to a recommendation, every result and a verdict', async ({ api }) => {
  const id = await api.upload(penguins, { name: 'penguins.csv', target: 'Species' });
  const events = [];
  for await (const event of api.events(id)) events.push(schemas.datasetReport.parse(event));
  const report = await api.report(id);

  expect(events.at(-1).status).toBe('done');
  // The counts that the data's authors publish.
  expect(report.dataset.classes.map(({ rows }) => rows).sort((a, b) => a - b)).toEqual([68, 124, 152]);
  expect(report.recommendation.recommender).toBe('trials');
  expect(report.results.map(({ status }) => status)).toEqual(candidatesOf({}).map(() => 'done'));
  expect(report.runs[0].best).toMatchObject(report.verdict.best);
  const list = schemas.datasetList.parse({ datasets: await api.list() });
  expect(list.datasets.find((item) => item.id === id)).toMatchObject({
    rows: 344,
    latest: { status: 'done' },
  });
});

test('a stored file is previewed, analysed twice, renamed and deleted', async ({ api }) => {
  const id = await api.upload(gzipSync(small), { name: 'small.csv.gz', start: 'false' });
  const path = `/api/datasets/${id}`;
  expect(await api.report(id)).toMatchObject({ status: 'stored', runs: [] });
  const preview = schemas.preview.parse(await api.json('POST', `${path}/preview`, '{"ignore":["x4"]}'));
  expect(preview).toMatchObject({ rows: 200, target: 'class', error: null });
  expect(preview.columns[3].role).toBe('ignored');

  const first = await api.json('POST', `${path}/analyses`, '{"algorithms":["oner"]}');
  await api.finished(id);
  await api.json('POST', `${path}/analyses`, '{"algorithms":["knn"],"metric":"auc","recommender":"pnn"}');
  const latest = await api.finished(id);
  expect(latest).toMatchObject({ recommendation: { recommender: 'pnn' }, results: [{ algorithm: 'knn' }] });
  expect(latest.runs.map(({ metric }) => metric)).toEqual(['auc', 'accuracy']);
  expect(await api.json('GET', `${path}?analysis=${first.id}`)).toMatchObject({
    results: [{ algorithm: 'oner' }],
  });

  expect(await api.json('PATCH', path, '{"name":"Renamed"}')).toMatchObject({ name: 'Renamed' });
  expect((await api.send('DELETE', path)).status).toBe(204);
  await expectError(api.send('GET', path), 404, /no such dataset/);
  await expectError(api.send('GET', `/api/analyses/${first.id}/profiles`), 404, /no such analysis/);
});

test('a first look stores nothing, and a sample is stored unanalysed', async ({ api }) => {
  expect(await api.json('POST', '/api/preview?name=glance.csv', small)).toMatchObject({ rows: 200 });
  expect((await api.list()).map(({ name }) => name)).not.toContain('glance.csv');
  const { id } = await api.json('POST', '/api/samples/penguins');
  expect(await api.report(id)).toMatchObject({ name: 'penguins.csv', status: 'stored' });
});

test('a result is tuned, inspected, explained, scripted and used to predict', async ({ api }) => {
  const { id, analysisId } = await api.analyse(small, { name: 'small.csv', ...TWO });
  const path = `/api/analyses/${analysisId}`;
  await api.json('POST', `${path}/tune`);
  await api.json('POST', `${path}/tune`);
  const { results } = await api.finished(id);
  expect(results.map(({ tuned, status }) => `${tuned} ${status}`)).toEqual([
    'false done',
    'false done',
    'true done',
  ]);

  const result = `${path}/results/logistic-regression`;
  const { confusion } = schemas.diagnostics.parse(await api.json('GET', `${result}?tuned=true`));
  expect((confusion[0][0] + confusion[1][1]) / 200).toBeCloseTo(results[2].accuracy);
  const { importance } = schemas.explanation.parse(await api.json('GET', `${result}/explanation`));
  // x1 is the only column with a linear effect.
  expect(importance[0].column).toBe('x1');
  expect(schemas.profiles.parse(await api.json('GET', `${path}/profiles`)).profiles).toHaveLength(4);
  expect(await (await api.send('GET', `${result}/script`)).text()).toContain('LogisticRegression');
  expect(schemas.report.parse(await api.json('GET', `${path}/report`)).results).toHaveLength(3);
  expect(await (await api.send('GET', `${path}/report?format=csv`)).text()).toContain('logistic-regression');

  const predicted = await api.send(
    'POST',
    `${result}/predict?name=new.csv`,
    'x4,x3,x2,x1\n0,0,0,5\n0,0,0,-5\n',
  );
  expect(predicted.headers.get('content-disposition')).toContain('new-predictions.csv');
  expect((await predicted.text()).trim().split('\n').slice(1)).toEqual([
    expect.stringContaining('yes'),
    expect.stringContaining('no'),
  ]);
  await expectError(api.send('POST', `${result}/predict`, 'x1,x2,x3\n0,0,0\n'), 400, /x4/);
  await expectError(
    api.send('GET', `${path}/results/oner/script`),
    404,
    /no Python script for oner.*saved model/,
  );
  await expectError(api.send('GET', `${path}/results/svm`), 404, /no such result/);
});

test('an unusable file is kept, with the cause, and can be run again', async ({ api }) => {
  const failed = await api.analyse(small, { target: 'nope' });
  expect(failed).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('nope') } });
  await expectError(api.send('POST', `/api/analyses/${failed.analysisId}/tune`), 409, /failed/);
  await api.json('POST', `/api/datasets/${failed.id}/analyses`, '{"algorithms":["oner"]}');
  expect((await api.finished(failed.id)).status).toBe('done');
});

test('a bad request names its fault and stores nothing', async ({ api }) => {
  const upload = (query: string, body: BodyInit = small) =>
    api.send('POST', `/api/datasets?name=refused.csv&${query}`, body);
  await expectError(upload('', ''), 400, /empty/);
  await expectError(upload('algorithms=magic'), 400, /magic/);
  await expectError(upload('seed=soon', generatedCsv(100_000, 4)), 400, /seed/);
  await expectError(upload('targt=class'), 400, /"targt".*target/);
  await expectError(upload('', new FormData()), 415, /--data-binary/);
  expect((await api.list()).map(({ name }) => name)).not.toContain('refused.csv');

  await expectError(api.send('POST', `/api/datasets/${NO_SUCH_ID}/analyses`, '{'), 400, /JSON/);
  for (const path of ['datasets/%00', `datasets/${NO_SUCH_ID}/events`, 'nothing']) {
    await expectError(api.send('GET', `/api/${path}`), 404, /no such/);
  }
  await expectError(api.send('POST', '/api/samples/..%2F..%2Fpackage.json'), 404, /no such sample/);
});

test("users' text stays text", async ({ api }) => {
  const file = small
    .replace('x1', '__proto__')
    .replace('x2', `"a\0'); drop table datasets; --"`)
    .replaceAll('yes', 'y\0és');
  const report = await api.analyse(file, { name: 'a"\r\nset-cookie: b=\0/ü.csv', missing: '\0', ...TWO });
  expect(report.status).toBe('done');
  expect(report.dataset.columns[0].name).toBe('__proto__');
  expect(report.dataset.columns[1].name).toContain('drop table datasets');
  expect(report.options.missing).toEqual(['\0']);
  const { status, headers } = await api.send('GET', `/api/analyses/${report.analysisId}/report`);
  expect([status, headers.get('set-cookie')]).toEqual([200, null]);
  expect(headers.get('content-disposition')).toMatch(/^attachment; filename=.*-report\.json/);
});

test('the OpenAPI document has every operation, with the options as parameters', async ({ api }) => {
  const document = await api.json('GET', '/api/openapi.json');
  for (const [id, { path, method }] of Object.entries(operations))
    expect(document.paths[path][method].operationId).toBe(id);
  const { parameters } = document.paths['/api/datasets'].post;
  expect(parameters.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['name', 'start', 'target', 'types']),
  );
  expect(await api.json('GET', '/api/health')).toMatchObject({ status: 'ready' });
});
