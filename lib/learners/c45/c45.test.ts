import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitRaw, GAPPY, range, rounded, WEATHER } from '@/test/learner-tables';
import { frameOf, nominal, numeric, problemOf, randomProblem } from '@/test/tables';
import { c45 } from '.';
import { expectedErrors } from './estimate';
import { recurse } from './recursion';
import { Selector } from './selection';

function leafLines({ condition, branches, label, rows, errors }, path = []) {
  const conditions = condition ? [...path, condition] : path;
  if (branches.length === 0) return [`${conditions.join(', ')}: ${label} (${rows}/${errors})`];
  return branches.flatMap((branch) => leafLines(branch, conditions));
}

test("grows Quinlan's tree for the weather table", () => {
  expect(leafLines(fitRaw(c45, WEATHER).describe().root)).toEqual([
    'outlook = sunny, humidity ≤ 75: yes (2/0)',
    'outlook = sunny, humidity > 75: no (3/0)',
    'outlook = overcast: yes (4/0)',
    'outlook = rainy, windy = false: yes (3/0)',
    'outlook = rainy, windy = true: no (2/0)',
  ]);
});

test("gives J48's tree and probabilities where cells are missing", () => {
  const model = fitRaw(c45, GAPPY.problem, GAPPY.training);
  expect(leafLines(model.describe().root)).toEqual([
    'a ≤ 11, c = p, b ≤ 2.2: k0 (23.99/4.44)',
    'a ≤ 11, c = p, b > 2.2: k1 (9.07/2.45)',
    'a ≤ 11, c = q: k1 (33/5.22)',
    'a ≤ 11, c = r, b ≤ 2.2: k0 (9.88/1.48)',
    'a ≤ 11, c = r, b > 2.2: k1 (3.47/1.3)',
    'a > 11, c = p, b ≤ 1.9: k1 (17.81/1.65)',
    'a > 11, c = p, b > 1.9: k2 (9.76/3.82)',
    'a > 11, c = q: k2 (26.56/4.98)',
    'a > 11, c = r, b ≤ 2.3: k1 (11.13/1.26)',
    'a > 11, c = r, b > 2.3: k2 (5.32/1)',
  ]);
  expect(rounded(model.predict(GAPPY.problem.predictors, GAPPY.test).scores, 3)).toEqual([
    0.042, 0.887, 0.071, 0.06, 0.481, 0.46, 0.013, 0.842, 0.146, 0.102, 0.289, 0.609, 0.487, 0.447, 0.066,
    0.652, 0.267, 0.082, 0.113, 0.074, 0.813,
  ]);
});

test('expects the errors of a leaf that a hand sum gives', () => {
  // No errors in 6 has probability 0.25 at the rate 1 - 0.25^(1/6) = 0.2063.
  expect(expectedErrors({ weight: 6, errors: 0 })).toBeCloseTo(6 * 0.2063, 3);
  // Wilson's upper limit for 1.5 of 16 at z = 0.6745 is 0.1547.
  expect(expectedErrors({ weight: 16, errors: 1 })).toBeCloseTo(16 * 0.1547, 2);
});

test('prunes a split that saves too little', () => {
  // Leaves of 6/0, 9/0 and 2/1 expect 4.3 errors; one leaf of 17/1 expects 2.5.
  const column = nominal('x', [...'aaaaaabbbbbbbbbcc']);
  expect(fitRaw(c45, problemOf([column], [...'ddddddddddddddddr'])).describe().root.branches).toEqual([]);
});

test('answers for an unseen level as the node above it would', () => {
  const [outlook, ...others] = WEATHER.predictors;
  const unseen = { ...outlook, codes: outlook.codes.map(() => outlook.levels.length) };
  expect([...fitRaw(c45, WEATHER).predict([unseen, ...others], [0]).scores]).toEqual([5 / 14, 9 / 14]);
});

test('splits numbers in any unit, and shows dates as dates', () => {
  const firstTest = (column) =>
    fitRaw(c45, problemOf([column], [...'aaaabbbb'])).describe().root.branches[0].condition;
  expect(
    firstTest(
      numeric(
        'x',
        range(0, 8).map((i) => i * 1e-9),
      ),
    ),
  ).toBe('x ≤ 3e-9');
  expect(firstTest({ ...numeric('day', range(19_723, 19_731)), type: 'date' })).toBe('day ≤ 2024-01-04');
  expect(
    firstTest({
      ...numeric(
        'at',
        range(0, 8).map((i) => 19_723 + i / 24),
      ),
      type: 'date',
    }),
  ).toBe('at ≤ 2024-01-01 03:00:00');
});

test('cuts a number where a plain search finds the most information', () => {
  const information = (counts) => {
    const total = counts.reduce((sum, count) => sum + count);
    return counts.reduce((sum, count) => (count ? sum - count * Math.log2(count / total) : sum), 0);
  };
  const shape = fc.record({
    rows: fc.constantFrom(60, 700, 9000),
    classes: fc.integer({ min: 2, max: 6 }),
    missing: fc.constantFrom(0, 0.2),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(shape, fc.constantFrom(1, 30, 1e6), (options, fineness) => {
      const { predictors, labels, rows } = randomProblem({
        ...options,
        numbers: 1,
        categories: 0,
        signal: 3,
      });
      const values = predictors[0].values.map((value) => Math.round(value * fineness));
      const input = frameOf([{ ...predictors[0], values }]);
      const selector = new Selector({ input, labels, classCount: options.classes, seed: 1 });
      const all = { start: 0, end: rows };
      const { threshold } = selector.choose(all, selector.stack.tally(all));

      const known = range(0, rows)
        .filter((row) => !Number.isNaN(values[row]))
        .sort((a, b) => values[a] - values[b]);
      const side = Math.min(25, Math.max(2, (0.1 * known.length) / options.classes));
      const [left, right] = [0, 1].map(() => new Array(options.classes).fill(0));
      for (const row of known) right[labels[row]]++;
      const remaining = new Map();
      known.forEach((row, i) => {
        left[labels[row]]++;
        right[labels[row]]--;
        if (values[known[i + 1]] > values[row] && Math.min(i + 1, known.length - i - 1) >= side) {
          remaining.set(values[row] + 0, information(left) + information(right));
        }
      });
      expect(remaining.get(threshold) - Math.min(...remaining.values())).toBeLessThan(1e-6 * rows);
    }),
    { numRuns: 25 },
  );
});

test('takes 18,000 levels, and a tree 300 tests deep', () => {
  const levels = range(0, 18_000).map(String);
  const codes = Int32Array.from(range(0, 72_000), (row) => row % 18_000);
  const many = problemOf(
    [{ name: 'x', type: 'nominal', codes, levels, missing: 0 }],
    Array.from(codes, (code) => code % 2),
  );
  const stripes = problemOf(
    [numeric('x', range(0, 9030))],
    range(0, 9030).map((row) => Math.floor(row / 30) % 2),
  );
  for (const problem of [many, stripes]) {
    expect(fitRaw(c45, problem).predict(problem.predictors).labels.join()).toBe(problem.labels.join());
  }
});

test('recurses far deeper than the call stack allows', () => {
  function* depth(n) {
    return n === 0 ? 0 : 1 + (yield depth(n - 1));
  }
  expect(recurse(depth(200_000))).toBe(200_000);
});
