// Real jobs in real job processes: on the embedded database, or on a new database of the server at DATABASE_URL.
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { POST as predict } from '@/app/api/analyses/[id]/results/[algorithm]/predict/route';
import { POST as predictWithModel } from '@/app/api/models/[id]/predict/route';
import { runAlgorithmJob } from '@/lib/jobs/algorithm-job';
import { runPrepareJob } from '@/lib/jobs/prepare-job';
import { loadShippedCorpus } from '@/lib/corpus/shipped';
import { startWorkers } from '@/lib/jobs/workers';
import { syncCorpus } from '@/lib/store/corpus';
import { waitFor } from '@/test/app';
import { generatedCsv, isOver } from '@/test/client';
import { temporaryPlace } from '@/test/place';
import { createServices } from '.';
import { Access } from '../accounts/access';
import { createAuth } from '../accounts/auth';
import { Cleanup, openRuntime } from '../runtime';
import { readSettings } from '../settings';
import { provideServices } from './provider';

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
  await syncCorpus(runtime.database, 'shipped', loadShippedCorpus);
  services = createServices(runtime);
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

test('a race has a verdict from its first round, hands over no unfinished model, and keeps its rounds when stopped', async () => {
  const id = await add(large, { algorithms: ['extra-trees'], recommender: 'pnn' });
  const { analysisId, results, runs } = await until(id, (report) => report.verdict);
  expect(results).toMatchObject([{ status: 'running', soFar: { sample: { of: 250_000 } } }]);
  expect(runs[0].best).toMatchObject({ algorithm: 'extra-trees' });
  const key = { id: analysisId, algorithm: 'extra-trees', tuned: false };
  await expect(services.results.diagnostics(viewer, key)).rejects.toMatchObject({ code: 'result-not-done' });
  await services.analyses.cancel(viewer, analysisId);
  expect((await until(id, isOver)).results).toMatchObject([
    { status: 'done', sample: { reason: 'stopped' } },
  ]);
  expect((await services.results.diagnostics(viewer, key)).classes).toHaveLength(2);
  await largeProcessesRest();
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

test('tuning after a stop also runs what was stopped', async () => {
  const id = await add(small);
  const analysisId = await services.analyses.start(viewer, id, {
    algorithms: ['oner', 'knn', 'blend'],
    recommender: 'pnn',
  });
  await services.analyses.cancel(viewer, analysisId);
  expect((await until(id, isOver)).status).toBe('cancelled');
  await services.analyses.tune(viewer, analysisId);
  const report = await until(id, isOver);
  expect([report.status, ...statuses(report)]).toEqual(Array(5).fill('done'));
});

test('stopping the tuning leaves a finished analysis done', async () => {
  const before = await until(
    await add(small, { algorithms: ['oner', 'svm', 'blend'], recommender: 'pnn' }),
    isOver,
  );
  await services.analyses.tune(viewer, before.analysisId);
  await services.analyses.cancel(viewer, before.analysisId);
  const after = await until(before.id, isOver);
  expect([after.status, after.runs[0].status, after.verdict]).toEqual(['done', 'done', before.verdict]);
  expect(after.results).toEqual([...before.results, { algorithm: 'svm', tuned: true, status: 'cancelled' }]);
});

test.each(['result', 'model'])('deleting a dataset during predictions by its %s gives 404', async (by) => {
  const { id, analysisId } = await until(
    await add(small, { algorithms: ['oner'], recommender: 'pnn' }),
    isOver,
  );
  // Not before the route reads the rows, by when it has found the analysis.
  async function pull(controller) {
    await services.datasets.remove(viewer, id);
    controller.enqueue(Buffer.from(small));
    controller.close();
  }
  provideServices(services);
  const body = new ReadableStream({ pull }, { highWaterMark: 0 });
  const request = new Request('http://localhost/', { method: 'POST', body, duplex: 'half' });
  const result = { id: analysisId, algorithm: 'oner' };
  const response = await (by === 'result'
    ? predict(request, { params: result })
    : predictWithModel(request, {
        params: { id: (await services.models.find(viewer, { ...result, tuned: false }, request.signal)).id },
      }));
  expect([response.status, (await response.json()).error.message]).toEqual([
    404,
    expect.stringContaining('deleted'),
  ]);
});

test('a stream ends with its session or token, and a session after 30 days', async () => {
  const { database, settings } = runtime;
  const auth = await createAuth(database, settings);
  const access = new Access(auth, database);
  const ann = { email: 'ann@example.org', password: 'a long password' };
  await auth.api.signUpEmail({ body: { name: 'Ann', ...ann } });
  const signIn = async () =>
    new Headers({ cookie: (await access.signIn(ann, new Headers()))[0].split(';')[0] });
  const [leaving, staying] = [await signIn(), await signIn()];
  const owner = await access.viewerOf(staying);
  const id = await services.datasets.add(owner, { name: 'a.csv', body: [Buffer.from(small)] });
  const token = await access.createToken(owner, 'script');

  async function expectEnded(headers, end) {
    const stream = services.reports.follow(
      await access.viewerOf(headers),
      id,
      undefined,
      new AbortController().signal,
    );
    expect((await stream.next()).value).toContain(id);
    await end();
    await services.datasets.rename(owner, id, 'not to be sent');
    expect(await stream.next()).toEqual({ done: true });
    expect(await access.viewerOf(headers)).toBeNull();
  }
  await expectEnded(leaving, () => access.signOut(leaving));
  await expectEnded(new Headers({ authorization: `Bearer ${token.token}` }), () =>
    access.revokeToken(owner, token.id),
  );
  onTestFinished(() => void vi.useRealTimers());
  const passDays = (days) => vi.setSystemTime(Date.now() + days * 86_400_000);
  passDays(29.9);
  await expectEnded(staying, () => passDays(0.2));
});
