import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { analyse, csvOf } from '@/test/analyses';
import { drive, thisThread } from './driver';
import { experimentOf, overviewOf } from './pipeline';
import { concludeFrom } from './verdict';

const analysis = await analyse(
  csvOf(200, (random, row) => ({
    x: random.normal() + 2 * (row % 2),
    y: random.normal(),
    class: row % 2 ? 'a' : 'b',
  })),
);
const inline = thisThread(experimentOf(analysis));
const candidates = ['oner', 'knn', 'c45', 'blend'].map((algorithm) => ({ algorithm, tuned: false }));
const work = { candidates, folds: 5, timeLimit: 600 };
const timeless = (outcomes) => outcomes.map(({ result }) => ({ ...result, seconds: 0 }));

test('steps that end in any order give the same results', async () => {
  let calls = 0;
  const jumbled = {
    lanes: 4,
    perform: (step, startClock) => sleep((calls++ * 7) % 5).then(() => inline.perform(step, startClock)),
  };
  expect(timeless(await drive({ ...work, candidates: candidates.toReversed() }, jumbled)).reverse()).toEqual(
    timeless(await drive(work, inline)),
  );
});

test.each([
  ['can be stopped', (signal) => sleep(60_000, null, { signal })],
  ['cannot', () => sleep(400)],
])(
  'a learner that %s passes the limit over its folds, and the verdict names it with one that failed',
  async (_, dawdle) => {
    const perform = async (step, startClock) => {
      const signal = startClock?.();
      if (step.input.algorithm === 'knn') await dawdle(signal);
      if (step.input.algorithm === 'c45') throw new Error('Broken');
      return inline.perform(step);
    };
    const results = timeless(await drive({ ...work, timeLimit: 1 }, { lanes: 1, perform }));
    expect(results).toMatchObject([
      { status: 'done' },
      { status: 'timed-out' },
      { status: 'failed', error: 'Broken' },
      { status: 'done', members: [{ algorithm: 'oner', weight: 1 }] },
    ]);
    expect(concludeFrom(overviewOf(analysis), results).caveats.slice(-2)).toEqual([
      expect.stringMatching(/^k-nearest neighbours passed the time limit/),
      expect.stringMatching(/^C4.5 failed/),
    ]);
  },
);
