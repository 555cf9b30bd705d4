import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LEARNERS } from '@/lib/learners/registry';
import { courseOf } from './course';

/** Only the shapes are read. */
function courseFor(rows, columns, { rareShare = 0.5, allRows = false } = {}) {
  const problem = {
    rows,
    classes: ['a', 'b'],
    labels: new Int32Array(rows).fill(1, 0, rareShare * rows),
    predictors: Array(columns).fill({ type: 'numeric', values: new Float64Array(1), missing: 0 }),
  };
  const tested = Math.min(50_000, rows / 5);
  const split = { train: { rows: { length: rows - tested } }, test: { rows: { length: tested } } };
  return courseOf(problem, { splits: [split], testRows: { length: tested }, allRows });
}

test('a million rows are raced in quarters, and the boosters and the network can have them all', () => {
  const { sizes, seconds, tellingFrom } = courseFor(1_000_000, 30);
  expect(sizes).toEqual([3700, 15_000, 59_000, 240_000, 950_000]);
  expect(tellingFrom).toBe(0);
  for (const id of ['gradient-boosting', 'regularised-boosting', 'neural-network', 'logistic-regression'])
    expect(seconds[id]).toHaveLength(5);
  expect(seconds.svm.length).toBeLessThan(5);
});

test('a rare class is not judged on a handful of its rows', () => {
  // 1% of 15,000 is the first to pass 100. At 0.01% the 50,000 rows come first.
  expect(courseFor(1_000_000, 30, { rareShare: 0.01 }).tellingFrom).toBe(1);
  expect(courseFor(1_000_000, 30, { rareShare: 0.0001 }).tellingFrom).toBe(2);
});

test('there is no race on a small table, or where all rows are asked for', () => {
  expect(courseFor(5000, 20)).toBeNull();
  expect(courseFor(1_000_000, 30, { allRows: true })).toBeNull();
});

test('the samples grow, every algorithm runs the first, and one runs the last', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 10_000, max: 40_000 }),
      fc.integer({ min: 1, max: 3000 }),
      (fifths, columns) => {
        const { sizes, seconds } = courseFor(5 * fifths, columns);
        expect(sizes.every((size, round) => round === 0 || size > sizes[round - 1])).toBe(true);
        const rounds = LEARNERS.map(({ id }) => seconds[id].length);
        expect(Math.min(...rounds)).toBeGreaterThan(0);
        expect(Math.max(...rounds)).toBe(sizes.length);
      },
    ),
    { numRuns: 25 },
  );
});
