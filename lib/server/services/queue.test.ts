// Real jobs in real job processes: on the embedded database, or on a new database of the server at DATABASE_URL.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runAlgorithmJob } from '@/lib/jobs/algorithm-job';
import { runPrepareJob } from '@/lib/jobs/prepare-job';
import { startWorkers } from '@/lib/jobs/workers';
import { waitFor } from '@/test/app';
import { generatedCsv, isOver } from '@/test/client';
import { temporaryPlace } from '@/test/place';
import { createServices } from '.';
import { Cleanup, openRuntime } from '../runtime';
import { readSettings } from '../settings';

const viewer = { ownerId: null };
const cleanup = new Cleanup();
let runtime, services;

beforeAll(async () => {
  const { remove, ...place } = await temporaryPlace();
  cleanup.add(remove);
  runtime = await openRuntime(
    readSettings({ ...place, jobs: 1, queueLimit: 2, logLevel: 'silent' }, {}),
    cleanup,
  );
  services = createServices(runtime, []);
  await startWorkers(runtime, 1);
});
afterAll(() => cleanup.run());

const small = generatedCsv(150, 4);
const large = generatedCsv(300_000, 4);
/** Minutes of work, so it ends only when it is stopped. */
const ENDLESS = { algorithms: ['svm', 'oner'], allRows: true, recommender: 'pnn' };

const add = (csv, options) =>
  services.datasets.add(viewer, { name: 'a.csv', body: [Buffer.from(csv)] }, options);
const statuses = ({ results }) => results.map(({ status }) => status);
const until = (id, condition) =>
  waitFor('a report', () =>
    services.reports.ofDataset(viewer, id).then((report) => condition(report) && report),
  );
const largeProcessesRest = () =>
  waitFor('idle processes', () => runtime.engine.large.processes.every(({ busy }) => !busy));

test('a job that is delivered again changes nothing', async () => {
  const report = await until(await add(small, { algorithms: ['oner', 'knn'] }), isOver);
  expect(statuses(report)).toEqual(['done', 'done']);
  const job = { datasetId: report.id, analysisId: report.analysisId };
  const { signal } = new AbortController();
  await runPrepareJob(runtime, job, signal);
  await runAlgorithmJob(
    runtime,
    { ...job, candidates: [{ algorithm: 'knn', tuned: false }] },
    'small',
    signal,
  );
  expect(await services.reports.ofDataset(viewer, report.id)).toEqual(report);
});

test('a slow algorithm holds up nothing else, fills the queue, and can be cancelled', async () => {
  const id = await add(large, ENDLESS);
  const { analysisId } = await until(
    id,
    (report) => report.results && statuses(report).join() === 'running,done',
  );

  expect((await until(await add(small, { algorithms: ['oner'] }), isOver)).status).toBe('done');
  expect((await services.previews.ofDataset(viewer, id, {}, new AbortController().signal)).rows).toBe(
    300_000,
  );

  const second = await add(large, ENDLESS);
  await expect(add(small, {})).rejects.toMatchObject({ status: 429, code: 'queue-full' });
  await services.datasets.remove(viewer, second);

  await services.analyses.cancel(viewer, analysisId);
  const report = await services.reports.ofDataset(viewer, id);
  expect([report.status, ...statuses(report)]).toEqual(['cancelled', 'cancelled', 'done']);
  await largeProcessesRest();
});

test('an algorithm past its time limit is timed out, never scored', async () => {
  const report = await until(await add(large, { ...ENDLESS, algorithms: ['svm'], timeLimit: 0.2 }), isOver);
  expect(report).toMatchObject({ status: 'done', verdict: null });
  expect(report.results).toEqual([
    { algorithm: 'svm', tuned: false, status: 'timed-out', error: expect.stringContaining('0.2 s') },
  ]);
});

test('tuning may be asked for before the file has been read', async () => {
  const id = await add(small);
  await services.analyses.tune(viewer, await services.analyses.start(viewer, id, { algorithms: ['knn'] }));
  const report = await until(id, isOver);
  expect([...statuses(report), report.recommendation.recommender]).toEqual(['done', 'done', 'trials']);
});

test('a file is fetched from the database once its copy is gone', async () => {
  const id = await add(small);
  await runtime.engine.scratch.forget(id);
  await services.analyses.start(viewer, id, { algorithms: ['oner'] });
  expect(await until(id, isOver)).toMatchObject({ status: 'done', dataset: { rows: 150 } });
});
