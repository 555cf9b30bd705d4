import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, waitFor } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { afterwards, bytesUnder, emptyFolder, QUICK, serve, Unavailable, usedPlace } from './scenario';

const MB = 2 ** 20;
const SMALL = generatedCsv(200, 4);
const STORE_ONLY = { start: 'false' };

function need(what: string, program: string, ...args: string[]): void {
  if (spawnSync(program, args).status !== 0) throw new Unavailable(`it needs ${what}`);
}

/** Every acknowledged change must have reached `fsync` on the write-ahead log before its answer. */
export async function flushing(): Promise<string> {
  need('strace', 'strace', '-o', '/dev/null', 'true');
  const trace = join(await emptyFolder(), 'trace');
  const wrapper = ['strace', '-f', '--seccomp-bpf', '-y', '-e', 'trace=fsync,fdatasync', '-o', trace];
  const app = await serve(await usedPlace(), { wrapper, ownGroup: true });
  // Stopping strace alone would leave the app running.
  afterwards(() => process.kill(-app.pid, 'SIGTERM'));
  const flushes = async () =>
    (await readFile(trace, 'utf8')).match(/sync\(\d+<[^>]*\/pg_wal\//g)?.length ?? 0;
  const api = new Client(app.url);
  const id = await api.upload(SMALL, STORE_ONLY);
  for (let change = 1; change <= 20; change++) {
    const before = await flushes();
    await api.json('PATCH', `/api/datasets/${id}`, JSON.stringify({ name: `name ${change}` }));
    assert((await flushes()) > before, `change ${change} was acknowledged without a flush`);
  }
  return '20 of 20 commits flushed';
}

/** Makes a database, commits to it and closes it, which is when Postgres flushes its folders. */
export async function windowsFlushing(): Promise<void> {
  const [dataDir, refusals] = [await emptyFolder(), join(await emptyFolder(), 'refusals')];
  const mock = ['--import', join(import.meta.dirname, 'windows-fsync.js')];
  const { status, stderr } = spawnSync(
    process.execPath,
    [...mock, BIN, 'account', 'list', '--data-dir', dataDir],
    {
      env: { ...process.env, DATABASE_URL: '', REFUSALS: refusals },
      encoding: 'utf8',
      timeout: 120_000,
    },
  );
  assert.equal(status, 0, stderr);
  assert(existsSync(refusals), 'no folder was flushed');
}

export async function spaceReuse(): Promise<string> {
  const place = await usedPlace();
  const api = new Client((await serve(place)).url);
  const tables = () => bytesUnder(join(place.dataDir, 'database/base'));
  const atStart = await tables();
  let peak = 0;
  for (let round = 0; round < 3; round++) {
    const id = await api.upload(randomBytes(8 * MB), STORE_ONLY);
    // A later file, so that the freed space is not just the end of the table.
    await api.upload(randomBytes(20_000), STORE_ONLY);
    peak = Math.max(peak, (await tables()) - atStart);
    await api.send('DELETE', `/api/datasets/${id}`);
    if (round < 2) await sleep(2500);
  }
  assert(peak > 8 * MB && peak < 20 * MB, `the tables grew by ${peak} bytes`);
  return `24 MB stored and deleted in ${Math.round(peak / MB)} MB`;
}

/** Moves a folder onto a small memory disk that only this command sees, and that goes when it ends. */
function onSmallDisk(folder: string, copy: string): string[] {
  const script =
    'cp -a "$0/." "$1" && mount -t tmpfs -o size=160m,mode=700 none "$0" && cp -a "$1/." "$0" && shift && exec "$@"';
  return ['unshare', '--map-root-user', '--mount', 'sh', '-c', script, folder, copy];
}

export async function fullDisk(part: string): Promise<string> {
  const [program, ...args] = onSmallDisk(await emptyFolder(), await emptyFolder());
  need('a private mount (unshare --map-root-user --mount)', program, ...args, 'true');
  const place = await usedPlace();
  const folder = join(place.dataDir, part);
  const app = await serve(place, { wrapper: onSmallDisk(folder, await emptyFolder()) });
  const api = new Client(app.url);
  const before = await api.analyse(SMALL, QUICK);

  const ballast = join(`/proc/${app.pid}/root`, folder, 'ballast');
  const { bavail, bsize } = await statfs(join(ballast, '..'));
  await writeFile(ballast, Buffer.alloc(bavail * bsize - 2 * MB));
  const refused = await api.send('POST', '/api/datasets?start=false', randomBytes(50 * MB));
  const { error } = await refused.json();
  assert([503, 507].includes(refused.status), `${refused.status} ${app.output}`);
  assert.match(error.message, /disk is full/);

  await rm(ballast);
  await waitFor('the app to recover', async () => (await api.send('GET', '/api/health')).ok);
  assert.deepEqual(await api.report(before.id), before);
  assert.equal((await api.list()).length, 1);
  assert.equal((await api.analyse(SMALL, QUICK)).status, 'done');
  return `${refused.status} ${error.code}`;
}
