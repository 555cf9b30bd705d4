import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitModel } from '@/test/learner-tables';
import { binColumn, binValues } from './bins';
import { gradientBoosting } from '.';
import { groupColumns } from './slots';

const range = (count, start = 0) => Array.from({ length: count }, (_, i) => start + i);
/** A stand-in for random numbers that is easy to repeat in Python. */
const scatter = (i, m) => ((i * i * m + i * 7919 + m) % 1009) / 1009;

function tableOf(rows, labels, classCount) {
  const columns = rows[0].map((_, j) => Float64Array.from(rows, (row) => Number(row[j])));
  return { input: { rows: rows.length, columns }, labels: Int32Array.from(labels), classCount, seed: 1 };
}

/** Two continuous columns (one of both signs), one of six values, and a one-hot block. */
function mixedTable(count, classes, start = 0) {
  const rows = range(count, start).map((i) => {
    const level = Math.floor(scatter(i, 401) * 3);
    const numbers = [scatter(i, 31) - 0.4, scatter(i, 57), Math.floor(scatter(i, 101) * 6)];
    return [...numbers, ...range(3).map((each) => Number(each === level))];
  });
  const labels = rows.map(([a, b, c, , second], row) => {
    const sum = a + 0.8 * b * b + 0.1 * c + 0.4 * second + 0.7 * scatter(start + row, 211);
    return classes > 2 ? Math.floor(sum * 2.5 + 1) % classes : Number(sum > 1.05);
  });
  return tableOf(rows, labels, classes);
}

/** Columns of two to four values, which the kernel sums in packs. */
function fewValuedTable(count, start = 0) {
  const rows = range(count, start).map((i) =>
    range(24).map((j) => Math.floor(scatter(i, 31 + 26 * j) * (2 + (j % 3)))),
  );
  const labels = rows.map((row) =>
    Number(row.reduce((sum, value, j) => sum + value * ((j % 5) - 2), 0) > -1),
  );
  return tableOf(rows, labels, 2);
}

function expectSecondClass(training, test, settings, expected, digits) {
  const { scores } = fitModel(gradientBoosting, training, settings).predict(test.input);
  const actual = range(test.input.rows).map((row) => scores[row * training.classCount + 1]);
  expect(actual).toEqual(expected.map((value) => expect.closeTo(value, digits)));
}

// Expected values are from LightGBM 4.7's LGBMClassifier.
describe('gives the probabilities of LightGBM', () => {
  test.each([
    [300, 2, 1, 31, [0.56287, 0.56115, 0.51933, 0.49786, 0.51933, 0.56661]],
    [300, 2, 10, 7, [0.61323, 0.50596, 0.32019, 0.49056, 0.47312, 0.7171]],
    [1000, 2, 3, 31, [0.5565, 0.60289, 0.39834, 0.47769, 0.45776, 0.65937]],
    [400, 3, 5, 31, [0.28904, 0.37323, 0.32575, 0.25227, 0.30064, 0.29674]],
  ])('%i rows, %i classes, %i rounds, %i leaves', (rows, classes, rounds, leaves, expected) => {
    expectSecondClass(
      mixedTable(rows, classes),
      mixedTable(6, classes, 1001),
      { rounds, leaves },
      expected,
      4,
    );
  });

  test('at its defaults', () => {
    const expected = [0.97058, 0.18895, 0.0228, 0.55298, 0.84049, 0.93801];
    expectSecondClass(mixedTable(300, 2), mixedTable(6, 2, 1001), gradientBoosting.defaults, expected, 4);
  });

  test('on columns of few values', () => {
    const expected = [0.28774, 0.51798, 0.36145, 0.29337, 0.2675, 0.34581];
    expectSecondClass(fewValuedTable(1000), fewValuedTable(6, 1001), { rounds: 4, leaves: 31 }, expected, 4);
  });
});

test('answers with the class shares when no leaf could hold 20 rows', () => {
  const training = tableOf(
    range(39).map((i) => [i]),
    range(39).map((i) => (i < 13 ? 0 : 2)),
    3,
  );
  const { scores } = fitModel(gradientBoosting, training, gradientBoosting.defaults).predict(training.input);
  expect([...scores.subarray(0, 3)]).toEqual([expect.closeTo(1 / 3, 6), 0, expect.closeTo(2 / 3, 6)]);
});

test('learns 120 classes from a one-hot block, and predicts more rows than one batch', () => {
  const labels = range(4800).map((i) => i % 120);
  const training = tableOf(
    labels.map((label) => range(120).map((j) => j === label)),
    labels,
    120,
  );
  const model = fitModel(gradientBoosting, training, { rounds: 3, leaves: 31 });
  expect([...model.predict(training.input).labels]).toEqual(labels);
});

test('bundles neighbouring columns only while no row has two of them', () => {
  const tests = [(i) => i < 30, (i) => i >= 70, (i) => i < 50];
  const columns = tests.map((has, j) => binColumn(Float64Array.from(range(100), has), j));
  const slots = groupColumns(columns).flatMap((group) => group.slots);
  expect(slots.map(({ firstColumn, binCount }) => [firstColumn, binCount])).toEqual([
    [0, 3],
    [2, 2],
  ]);
});

test('thresholds put the training values in their own bins, of which there are at most 255', () => {
  const value = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: -3, max: 3 }),
  );
  fc.assert(
    fc.property(fc.array(value, { minLength: 60, maxLength: 1500, size: 'max' }), (cells) => {
      const values = Float64Array.from(cells);
      const { thresholds, bins } = binColumn(values, 0);
      const again = new Uint8Array(values.length);
      binValues(thresholds, values, 0, values.length, again, 0);
      expect(again.join()).toBe(bins.join());
      expect(thresholds.length).toBeLessThan(255);
    }),
    { numRuns: 40 },
  );
});
