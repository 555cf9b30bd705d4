import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyse, csvOf } from '@/test/analyses';
import { drive, thisThread } from './driver';
import { experimentOf, overviewOf, workOf } from './pipeline';
import { stopsAfter } from './race';
import { groundsAmong, trainModel } from './train';
import { concludeFrom } from './verdict';

const SIZES = [2000, 8000, 32_000, 128_000];

/** Curves are in accuracy points, and log loss follows them. `rounds` says how far some can afford to go. */
function stops(curves, round, { rounds = {}, seconds = {}, favourites = [], tellingFrom = 0 } = {}) {
  const names = Object.keys(curves);
  const costs = names.map((name) => [name, Array(rounds[name] ?? 4).fill(seconds[name] ?? 5)]);
  const course = { sizes: SIZES, tellingFrom, seconds: Object.fromEntries(costs) };
  const racers = names.map((algorithm) => ({
    algorithm,
    learningCurve: curves[algorithm].map((points) => ({ score: points / 100, logLoss: 1 - points / 100 })),
  }));
  return Object.fromEntries(stopsAfter({ course, metric: 'accuracy', favourites }, round, racers));
}

describe('who goes on', () => {
  test('one that gains enough to catch up does, and one that has levelled off does not', () => {
    const curves = { leader: [88, 90], climber: [80, 86], flat: [89, 89.2], hopeless: [60, 65] };
    // Two more rounds add a half and a quarter of the latest gain: 4.5 for the climber, which is 4 behind.
    expect(stops(curves, 1)).toEqual({ leader: null, climber: null, flat: 'behind', hopeless: 'behind' });
    expect(stops(curves, 1, { seconds: { flat: 0.4 } }).flat).toBeNull();
  });

  test('gains that have been shrinking are expected to shrink on', () => {
    // Both are 1 behind after gaining 2. After a gain of 8 the next should be 0.5, and after one of 2 it should be 2.
    const curves = { leader: [89, 90, 90], tiring: [79, 87, 89], steady: [85, 87, 89] };
    expect(stops(curves, 2)).toEqual({ leader: null, tiring: 'behind', steady: null });
  });

  test('the first sample stops only the worse half, and none of the shortlist', () => {
    const curves = Object.fromEntries([...Array(12).keys()].map((i) => [`a${i}`, [90 - i]]));
    const left = (options) =>
      Object.entries(stops(curves, 0, options))
        .filter(([, reason]) => reason)
        .map(([name]) => name);
    expect(left({ favourites: ['a10'] })).toEqual(['a8', 'a9', 'a11']);
    expect(left({ tellingFrom: 1, rounds: { a11: 2 } })).toEqual(['a11']);
  });

  test('a leader that cannot afford more rows stops nobody who can', () => {
    const curves = { svm: [94, 95], linear: [85, 85], tree: [70, 70] };
    expect(stops(curves, 1, { rounds: { svm: 2 } })).toEqual({
      svm: 'too-large',
      linear: null,
      tree: 'behind',
    });
  });

  test('of several that are perfect, the cheapest goes on', () => {
    const curves = { forest: [100, 100], tree: [100, 100] };
    expect(stops(curves, 1, { seconds: { tree: 2 } })).toEqual({ forest: 'behind', tree: null });
  });

  test('the best always does, whatever the order and whatever later rounds say', () => {
    const curve = fc.array(fc.integer({ min: 50, max: 99 }), { minLength: 2, maxLength: 3 });
    fc.assert(
      fc.property(fc.array(curve, { minLength: 1, maxLength: 16 }), (list) => {
        const entries = list.map((points, i) => [`a${i}`, points]);
        const found = stops(Object.fromEntries(entries), 1);
        const best = Math.max(...list.map((points) => points[1]));
        expect(entries.some(([name, points]) => points[1] === best && found[name] === null)).toBe(true);
        const cut = entries.toReversed().map(([name, points]) => [name, points.slice(0, 2)]);
        expect(stops(Object.fromEntries(cut), 1)).toEqual(found);
      }),
    );
  });
});

describe('a race', async () => {
  // The class is a chessboard's colour, which no straight line or single column can tell.
  const table = csvOf(2500, (random) => {
    const [x, y] = [random.below(400), random.below(400)];
    return { x, y, class: (Math.floor(x / 100) + Math.floor(y / 100)) % 2 ? 'a' : 'b' };
  });
  const names = ['knn', 'naive-bayes', 'logistic-regression'];
  const seconds = Object.fromEntries(names.map((name) => [name, [5, 5, 5]]));
  const plain = await analyse(table, { asIs: true, algorithms: [...names, 'blend'] });
  const analysis = { ...plain, course: { sizes: [125, 500, 2000], tellingFrom: 0, seconds } };
  const inline = thisThread(experimentOf(analysis));
  const candidates = [...names, 'blend'].map((algorithm) => ({ algorithm, tuned: false }));
  const work = workOf(analysis, candidates);
  const rounds = [];
  const outcomes = await drive(work, inline, { advance: ({ result }) => void rounds.push(result) });
  const timeless = (list) =>
    JSON.parse(
      JSON.stringify(
        list.map(({ result }) => result),
        (key, value) => (key === 'seconds' ? 0 : value),
      ),
    );

  test('takes the contender to all rows, with the score that it has without a race, and says where the others stopped', async () => {
    const [knn, ...others] = outcomes.slice(0, 3).map(({ result }) => result);
    const [alone] = await drive(workOf(plain, [candidates[0]]), inline);
    expect(knn).toMatchObject({ sample: null, score: alone.result.score });
    expect(knn.learningCurve.map(({ trainingRows }) => trainingRows)).toEqual([125, 500, 2000]);
    for (const other of others)
      expect(other.sample).toEqual({ trainingRows: 500, of: 2000, reason: 'behind' });
    expect(concludeFrom(overviewOf(analysis), [knn, ...others]).reasons.at(-1)).toMatch(
      /^More rows would probably help/,
    );
  });

  test('has a verdict after its first round', () => {
    const results = rounds.slice(0, 3).map((soFar) => ({ ...soFar, status: 'running', soFar }));
    const { best, caveats } = concludeFrom(overviewOf(analysis), results);
    expect([best.algorithm, caveats]).toEqual(['knn', [expect.stringContaining('125 training rows')]]);
  });

  test('ends alike in any order, and when it is taken up after any round', async () => {
    const singles = candidates.slice(0, 3);
    for (let stored = 0; stored <= rounds.length; stored += 2) {
      const earlier = [
        ...new Map(rounds.slice(0, stored).map((result) => [result.algorithm, result])).values(),
      ];
      const again = await drive(
        { ...work, candidates: singles.toReversed(), earlier },
        { ...inline, lanes: 3 },
      );
      expect(timeless(again).reverse()).toEqual(timeless(outcomes.slice(0, 3)));
    }
  });

  test('keeps the last whole round of one that fails', async () => {
    const perform = (step) =>
      step.input.mostRows === 2000 ? Promise.reject(new Error('Out of memory.')) : inline.perform(step);
    const [{ result }] = await drive(work, { lanes: 1, perform });
    expect(result).toMatchObject({
      status: 'done',
      sample: { trainingRows: 500, reason: 'failed' },
      warnings: ['On more rows: Out of memory.'],
    });
  });

  test('hands over a model of all the rows, also for one that left it', async () => {
    for (const candidate of candidates.slice(0, 2)) {
      const { summary } = await trainModel(analysis, candidate, inline, groundsAmong(outcomes, candidate));
      const [alone] = await drive(workOf(plain, [candidate]), inline);
      expect(summary).toMatchObject({
        members: [{ trainingRows: 2500 }],
        promise: { score: alone.result.score },
      });
    }
  });
});
