// Usage: npm run check:upgrade -- [COMMIT...]
// Builds each earlier commit (default: those in earlier-releases.txt), has it write a data folder and a backup, and
// opens both with this one.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DatasetReport, NewToken } from '@/lib/server/views';
import { type Place, runOn } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { buildRelease } from './checks/earlier-release';
import { assertPagesOpen, assertRoutesAnswer } from './checks/old-analysis';
import { ROOT } from './checks/run';
import { doneResults, emptyFolder, runScenarios, serve } from './faults/scenario';

const [ANN, BEN, PASSWORD] = ['ann@example.org', 'ben@example.org', 'a long password'];
const WITH_ACCOUNTS = ['--url', 'http://127.0.0.1'];
/** Numbers, and a category with blanks. */
const FILE = generatedCsv(120, 3)
  .split('\n')
  .map(
    (line, row) => line && `${row === 0 ? 'colour' : ['red', 'green', 'blue', 'red', ''][row % 5]},${line}`,
  )
  .join('\n');
const QUERY = { name: 'earlier.csv', target: 'class' };

type Stored = Awaited<ReturnType<typeof useRelease>>;

function releases(): string[] {
  return readFileSync(join(ROOT, 'scripts/earlier-releases.txt'), 'utf8').match(/^[^#\s]+/gm) ?? [];
}

/** Leaves two accounts, a token, a session, and a dataset in each state. */
async function useRelease(bin: string, place: Place) {
  for (const email of [ANN, BEN]) runOn(place, ['account', 'add', email], { bin, input: PASSWORD });
  const app = await serve(place, { bin, args: WITH_ACCOUNTS });
  const api = await new Client(app.url).signIn(ANN, PASSWORD);
  const { token } = await api.json<NewToken>('POST', '/api/tokens', '{"name":"script"}');
  const done = await api.analyse(FILE, { ...QUERY, tune: 'true' });
  assert(doneResults(done).length > 0, 'It finished no algorithm.');
  // These are stored too, once they have been asked for.
  for (const { algorithm } of doneResults(done).filter(({ tuned }) => !tuned))
    await api.json('GET', `/api/analyses/${done.analysisId}/results/${algorithm}/explanation`);
  const failed = await api.analyse(FILE, { target: 'no such column' });
  const stored = await api.upload(FILE, { start: 'false' });
  const unfinished = await api.upload(FILE, QUERY);
  await app.stop();
  return { session: api.headers, token, done, unfinished, others: [failed.id, stored, unfinished] };
}

/** What was measured, which no release may change. */
function findingsOf({ name, status, engineVersion, options, metaFeatures, ...report }: DatasetReport) {
  const results = doneResults(report as DatasetReport).map(({ algorithm, tuned, score, seconds }) => [
    algorithm,
    tuned,
    score,
    seconds,
  ]);
  return { name, status, engineVersion, options, metaFeatures, results };
}

/** Returns Ann's client. */
async function assertUsable(place: Place, { token, done, unfinished, others }: Stored): Promise<Client> {
  const stranger = new Client((await serve(place, { args: WITH_ACCOUNTS })).url);
  assert.deepEqual(await (await stranger.signIn(BEN, PASSWORD)).list(), []);
  assert.equal((await stranger.withToken(token).list()).length, others.length + 1);
  const api = await stranger.signIn(ANN, PASSWORD);
  assert.deepEqual(findingsOf(await api.report(done.id)), findingsOf(done));
  const { status, results = [] } = await api.finished(unfinished);
  assert.deepEqual([...new Set([status, ...results.map((result) => result.status)])], ['done']);
  return api;
}

async function checkUpgrade(commit: string): Promise<string> {
  const bin = await buildRelease(commit);
  const [place, restored] = [{ dataDir: await emptyFolder() }, { dataDir: await emptyFolder() }];
  const stored = await useRelease(bin, place);
  const backup = join(await emptyFolder(), 'earlier.backup');
  runOn(place, ['backup', backup], { bin });
  const withOldSession = ({ url }: Client) => new Client(url, stored.session).send('GET', '/api/datasets');

  const upgraded = await assertUsable(place, stored);
  assert.equal((await withOldSession(upgraded)).status, 200);
  const { done } = stored;
  const firstTuned = done.results?.find(({ tuned }) => tuned);
  const results = done.results?.filter((result) => !result.tuned || result === firstTuned);
  await assertRoutesAnswer(upgraded, { ...done, results }, FILE);
  await assertPagesOpen(upgraded, stored.done, stored.others);

  runOn(restored, ['restore', backup]);
  const fromBackup = await assertUsable(restored, stored);
  assert.equal((await withOldSession(fromBackup)).status, 401);
  // The rows are the same as above, so one result shows that each kind came back.
  await assertRoutesAnswer(fromBackup, { ...done, results: results?.slice(0, 1) }, FILE);
  return 'its data folder and its backup';
}

const commits = process.argv.length > 2 ? process.argv.slice(2) : releases();
await runScenarios(Object.fromEntries(commits.map((commit) => [commit, () => checkUpgrade(commit)])), []);
