import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { waitFor } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import {
  assertComplete,
  assertKept,
  assertNoUnfinishedUploads,
  beginUpload,
  bytesUnder,
  doneResults,
  emptyFolder,
  MIXED,
  QUICK,
  serve,
  spawnApp,
  usedPlace,
} from './scenario';

export async function brokenUpload(): Promise<void> {
  const place = await usedPlace();
  const app = await serve(place);
  const scratch = join(place.dataDir, 'scratch');
  const part = generatedCsv(60_000, 10);
  const hangUp = beginUpload(app.url, part);
  await waitFor('the upload to arrive', async () => (await bytesUnder(scratch)) === part.length);
  hangUp();
  await waitFor('its copy to go', async () => (await bytesUnder(scratch)) === 0);
  assert.deepEqual(await new Client(app.url).list(), []);
  await app.stop();
  await assertNoUnfinishedUploads(place);
}

export async function outOfMemory(): Promise<void> {
  const app = await serve(await usedPlace(), { args: ['--job-memory', '256'] });
  const api = new Client(app.url);
  // 30 million cells, which take 240 MB as numbers.
  const [header, ...rows] = generatedCsv(1000, 99)
    .replace(/-?0\.\d+/g, '0')
    .replace(/-?\d\.\d+/g, '1')
    .split(/^/m);
  const huge = await api.upload(header + rows.join('').repeat(300));
  const small = await api.analyse(generatedCsv(300, 5), MIXED);
  assertComplete(small);
  const { status, error } = await api.finished(huge);
  assert.deepEqual([status, error?.code], ['failed', 'out-of-memory']);
  assert.match(error?.message ?? '', /256 MB.*--job-memory/);
  assert.equal((await api.analyse(generatedCsv(80_000, 5), QUICK)).status, 'done');
}

function groupIsEmpty(leader: number): boolean {
  try {
    return !process.kill(-leader, 0);
  } catch {
    return true;
  }
}

export async function ctrlC(): Promise<void> {
  const place = await usedPlace();
  const app = await serve(place, { ownGroup: true });
  const api = new Client(app.url);
  const id = await api.upload(generatedCsv(8000, 10), MIXED);
  const before = await api.until(id, (report) => doneResults(report).length > 0);
  assert.equal(before.status, 'running');
  process.kill(-app.pid, 'SIGINT');
  assert.equal(await app.exited, 0, app.output);
  await waitFor('the job processes to end', () => groupIsEmpty(app.pid), 5000);
  assert.deepEqual((await readdir(place.dataDir)).sort(), ['database', 'scratch', 'whichfit.json']);
  assert.deepEqual(await readdir(join(place.dataDir, 'scratch')), []);
  assert.deepEqual(
    app.log.filter(({ level }) => level !== 'info'),
    [],
  );

  const after = await new Client((await serve(place)).url).finished(id);
  assertComplete(after);
  assertKept(before, after);
}

export async function secondApp(): Promise<void> {
  const place = await usedPlace();
  const first = await serve(place);
  async function assertRefused(dataDir: string, args: string[], message: RegExp) {
    const second = spawnApp('serve', { dataDir }, { args });
    assert.equal(await second.exited, 1);
    assert.match(second.output, message);
  }
  await assertRefused(place.dataDir, [], /Another WhichFit is using/);
  // As after Ctrl-Z, when the lock file goes stale.
  first.child.kill('SIGSTOP');
  await assertRefused(place.dataDir, [], /Another WhichFit is using/).finally(() =>
    first.child.kill('SIGCONT'),
  );
  await assertRefused(await emptyFolder(), ['--port', new URL(first.url).port], /Port \d+ is already in use/);
  assert.equal((await new Client(first.url).analyse(generatedCsv(100, 3), QUICK)).status, 'done');
}
