import assert from 'node:assert/strict';
import { type App, type Place, waitFor } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { temporaryPlace } from '@/test/place';
import type { Postgres } from '@/test/postgres';
import {
  afterwards,
  assertComplete,
  assertKept,
  doneResults,
  lasting,
  MIXED,
  scoresOf,
  serve,
  spawnApp,
} from './scenario';

export interface Cluster {
  place: Place;
  webs: App[];
  workers: App[];
}

const TABLE = generatedCsv(8000, 10);

function startWorker(place: Place): Promise<App> {
  return spawnApp('worker', place, { args: ['--jobs', '1', '--log-level', 'debug'] }).ready();
}

/** All start together on an empty database, so they also race to migrate it. */
export async function startCluster(postgres: Postgres, { webs = 2, workers = 2 } = {}): Promise<Cluster> {
  const place = await temporaryPlace(postgres.url);
  afterwards(place.remove);
  const web = () => serve(place, { args: ['--jobs', '0'] });
  const apps = await Promise.all([
    ...Array.from({ length: webs }, web),
    ...Array.from({ length: workers }, () => startWorker(place)),
  ]);
  return { place, webs: apps.slice(0, webs), workers: apps.slice(webs) };
}

export function countLogged(app: App, message: string): number {
  return app.log.filter(({ msg }) => msg === message).length;
}

/** Uploads to one web process and follows the progress on the other, while a worker dies in the middle of a job. */
export async function killedWorker({ place, webs, workers }: Cluster): Promise<string> {
  const [uploader, watcher] = webs.map(({ url }) => new Client(url));
  const undisturbed = await uploader.analyse(TABLE, MIXED);
  const shares = workers.map((worker) => countLogged(worker, 'result stored'));
  assert(Math.min(...shares) > 0, `one worker did it all: ${shares}`);

  const id = await uploader.upload(TABLE, MIXED);
  const seen = new Set<number>();
  let [atKill, last] = [undisturbed, undisturbed];
  for await (last of watcher.events(id)) {
    seen.add(doneResults(last).length);
    const running = last.results?.filter(({ status }) => status === 'running').length ?? 0;
    if (running >= 2 && doneResults(last).length > 0 && workers[0].running) {
      atKill = last;
      await workers[0].stop('SIGKILL');
    }
  }
  assert(!workers[0].running, 'the analysis ended before both workers were seen at work');
  assert.equal(last.status, 'done');
  assert.deepEqual(scoresOf(last), scoresOf(undisturbed));
  assertKept(atKill, last);
  assert(seen.size > 3, 'the other web process showed no live progress');
  workers[0] = await lasting(() => startWorker(place));
  return `the workers shared an analysis ${shares.join(' to ')}`;
}

export async function lostConnection({ webs, workers }: Cluster, postgres: Postgres): Promise<void> {
  const api = new Client(webs[0].url);
  const id = await api.upload(TABLE, MIXED);
  const before = await api.until(id, (report) => doneResults(report).length > 0);
  postgres.crash();
  try {
    for (const refused of [
      await api.send('GET', '/api/health'),
      await api.send('GET', '/api/datasets'),
      await api.send('POST', '/api/datasets', TABLE),
    ]) {
      assert.equal(refused.status, 503);
      assert.equal((await refused.json()).error.code, 'database-unavailable');
    }
    await waitFor('a job to meet the outage', () =>
      workers.some((worker) => countLogged(worker, 'job interrupted, to be tried again')),
    );
  } finally {
    postgres.start();
  }
  await waitFor('the app to recover', async () => (await api.send('GET', '/api/health')).ok);
  const after = await api.finished(id);
  assertComplete(after);
  assertKept(before, after);
  assert([...webs, ...workers].every(({ running }) => running));
}
