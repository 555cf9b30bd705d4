import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRandom, type Random } from '@/lib/core/random';
import type { DatasetReport } from '@/lib/server/views';
import { type App, type Place, waitFor } from '@/test/app';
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
  scoresOf,
  serve,
  spawnApp,
  usedPlace,
} from './scenario';

const TABLE = generatedCsv(3000, 10);
const FILLER = generatedCsv(60_000, 10);

interface State {
  place: Place;
  app: App;
  random: Random;
  /** Every acknowledged dataset, as it was last seen. */
  accepted: Map<string, DatasetReport>;
  /** The scores of a run that nothing disturbed. */
  expected: [string, number][];
}

/** Each moment leads up to the kill, and returns the datasets that were acknowledged on the way. */
const MOMENTS: Record<string, (state: State, api: Client) => Promise<string[]>> = {
  async 'mid-job'({ random, accepted, expected }, api) {
    const id = await api.upload(TABLE, MIXED);
    const done = random.below(expected.length);
    accepted.set(id, await api.until(id, (report) => doneResults(report).length >= done));
    await sleep(random.below(30));
    return [id];
  },
  async 'mid-upload'({ random, app }, api) {
    beginUpload(app.url, FILLER);
    const ids: string[] = [];
    // Whole uploads too, so that the kill may fall on either side of their commit.
    for (let i = 0; i < 2; i++)
      api.upload(TABLE, MIXED).then(
        (id) => ids.push(id),
        () => {},
      );
    await sleep(random.below(300));
    return ids;
  },
  async 'mid-recovery'(state, api) {
    const id = await api.upload(TABLE, MIXED);
    await state.app.stop('SIGKILL');
    state.app = spawnApp('serve', state.place);
    await sleep(500 + state.random.below(2000));
    return [id];
  },
};

async function killAndRecover(state: State, moment: string): Promise<void> {
  const acknowledged = await MOMENTS[moment](state, new Client(state.app.url));
  await state.app.stop('SIGKILL');
  state.app = await serve(state.place);
  const api = new Client(state.app.url);

  const listed = (await api.list()).map(({ id }) => id);
  for (const id of [...state.accepted.keys(), ...acknowledged]) assert(listed.includes(id), `${id} was lost`);
  // One that was committed but never acknowledged may be there too, and must then be whole.
  for (const id of listed) {
    const report = await api.finished(id);
    assert.equal(report.status, 'done');
    assert.equal(report.runs.length, 1);
    assert.deepEqual(scoresOf(report), state.expected);
    assertKept(state.accepted.get(id) ?? report, report);
    state.accepted.set(id, report);
  }
  assert(
    (await bytesUnder(join(state.place.dataDir, 'scratch'))) % TABLE.length === 0,
    'part of an upload was left',
  );
}

/** On a new folder, while the database is being made or just after, when the migrations and the corpus load run. */
async function killFirstStart({ random, expected }: State): Promise<void> {
  const place = { dataDir: await emptyFolder() };
  const first = spawnApp('serve', place);
  const sign = random.below(4) === 0 ? 'database.new' : 'database/postmaster.pid';
  await waitFor(sign, () => existsSync(join(place.dataDir, sign)));
  await sleep(random.below(600));
  await first.stop('SIGKILL');
  const second = await serve(place);
  assert.deepEqual(scoresOf(await new Client(second.url).analyse(TABLE, MIXED)), expected);
  await second.stop();
}

const CYCLE = ['mid-job', 'mid-upload', 'mid-migration', 'mid-job', 'mid-recovery'];

export async function killRounds(rounds: number, seed: number): Promise<string> {
  const place = await usedPlace();
  const app = await serve(place);
  const undisturbed = await new Client(app.url).analyse(TABLE, MIXED);
  const accepted = new Map([[undisturbed.id, undisturbed]]);
  const state = {
    place,
    app,
    accepted,
    expected: scoresOf(undisturbed),
    random: createRandom(seed, 'faults'),
  };
  assertComplete(undisturbed);

  for (let round = 1; round <= rounds; round++) {
    const moment = CYCLE[(round - 1) % CYCLE.length];
    console.log(`  round ${round} of ${rounds}: kill -9 ${moment}`);
    await (moment === 'mid-migration' ? killFirstStart(state) : killAndRecover(state, moment));
  }
  await state.app.stop();
  await assertNoUnfinishedUploads(place);
  return `${rounds} of ${rounds} rounds, ${accepted.size} datasets kept, seed ${seed}`;
}
