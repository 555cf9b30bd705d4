import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitModel } from '@/test/learner-tables';
import { largestGap, trainingOf } from '@/test/matrices';
import { frameOf, nominal, numeric, randomProblem } from '@/test/tables';
import { ibk } from '../ibk';
import { kernelDensity } from '../kernel-density';
import { sigmoid } from '../probabilities';

const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

/** Trains on as many rows as there are labels, and predicts the rest. */
function predictRest(learner, columns, labels, classCount) {
  const training = trainingOf(frameOf(columns, range(0, labels.length)), labels, classCount);
  return fitModel(learner, training, {}).predict(
    frameOf(columns, range(labels.length, frameOf(columns).rows.length)),
  );
}

function squaredGap(column, trainingRows, a, b) {
  if (column.codes) return column.codes[a] >= 0 && column.codes[a] === column.codes[b] ? 0 : 1;
  const seen = column.values.slice(0, trainingRows).filter((value) => !Number.isNaN(value));
  const [low, high] = [Math.min(...seen), Math.max(...seen)];
  const known = [column.values[a], column.values[b]]
    .filter((value) => !Number.isNaN(value))
    .map((value) => (high > low ? (value - low) / (high - low) : 0));
  if (known.length === 2) return (known[0] - known[1]) ** 2;
  return known.length === 1 ? Math.max(known[0], 1 - known[0]) ** 2 : 1;
}

describe('IBk', () => {
  test('lets all the nearest rows vote, even where rounding parts their distances', () => {
    // In floating point, 0.3 - 0.2 is less than 0.2 - 0.1.
    const { labels, scores } = predictRest(ibk, [numeric('x', [0, 1, 0.3, 0.1, 0.1, 0.2])], [0, 0, 0, 1, 1]);
    expect([...labels]).toEqual([1]);
    expect([...scores]).toEqual([1 / 3, 2 / 3]);
  });

  test('gives a tied vote to the first class', () => {
    expect([...predictRest(ibk, [numeric('x', [0, 2, 1])], [1, 0]).labels]).toEqual([0]);
  });

  test('does not match two missing levels', () => {
    const columns = [nominal('c', [null, 'a', null]), numeric('x', [0, 1, 0.6])];
    expect([...predictRest(ibk, columns, [0, 1]).labels]).toEqual([1]);
  });

  test('answers for values far outside the training range', () => {
    const { labels, scores } = predictRest(ibk, [numeric('x', [0, 1e-9, 1, -1e300])], [0, 1]);
    expect(labels[0]).toBe(1);
    expect(scores.every(Number.isFinite)).toBe(true);
  });
});

describe('kernel density', () => {
  test('gives the log odds of a hand sum', () => {
    // Three rows, so each weighs exp(-1.5 d^2). From 0.25 the distances are 0.25, 0.25 and 0.75.
    const [first, second] = [Math.exp(-1.5 / 16), Math.exp(-1.5 / 16) + Math.exp((-1.5 * 9) / 16)];
    const prediction = predictRest(kernelDensity, [numeric('x', [0, 2, 4, 1])], [0, 1, 1]);
    expect(prediction.scores[1]).toBeCloseTo(Math.log(second / first), 12);
    expect(prediction.scores.map(sigmoid)[0]).toBeCloseTo(first / (first + second), 12);
  });

  test('still ranks rows whose probabilities round to 1', () => {
    const labels = range(0, 4000).map((row) => row % 2);
    const prediction = predictRest(kernelDensity, [numeric('x', [...labels, 0.8, 0.9])], labels);
    expect([...prediction.scores.map(sigmoid)]).toEqual([0, 1, 0, 1]);
    // 2000 * (0.8^2 - 0.2^2) and 2000 * (0.9^2 - 0.1^2)
    expect(largestGap(prediction.scores, [-1200, 1200, -1600, 1600])).toBeLessThan(1e-9);
  });
});

test('both follow their definitions on any mixed table', () => {
  const shape = fc.record({
    rows: fc.integer({ min: 15, max: 90 }),
    numbers: fc.integer({ min: 0, max: 7 }),
    categories: fc.integer({ min: 1, max: 3 }),
    classes: fc.integer({ min: 2, max: 4 }),
    missing: fc.constantFrom(0, 0.3, 0.9),
    seed: fc.nat(),
  });
  const property = fc.property(shape, (options) => {
    const { predictors, labels: all } = randomProblem(options);
    const labels = [...all.subarray(0, options.rows - 11)];
    const sharesBy = (weightOf) =>
      range(labels.length, options.rows).map((row) => {
        const distances = labels.map((_, other) =>
          predictors.reduce((sum, column) => sum + squaredGap(column, labels.length, row, other), 0),
        );
        const votes = new Array(options.classes).fill(0);
        distances.forEach(
          (distance, other) => (votes[labels[other]] += weightOf(distance - Math.min(...distances))),
        );
        return votes.map((vote) => vote / votes.reduce((a, b) => a + b));
      });
    const votes = predictRest(ibk, predictors, labels, options.classes).scores;
    expect(
      largestGap(
        votes,
        sharesBy((behind) => Number(behind < 1e-12)),
      ),
    ).toBeLessThan(1e-12);
    const densities = predictRest(kernelDensity, predictors, labels, options.classes).scores.map(sigmoid);
    expect(
      largestGap(
        densities,
        sharesBy((behind) => Math.exp((-labels.length / 2) * behind)),
      ),
    ).toBeLessThan(1e-9);
  });
  fc.assert(property, { numRuns: 16 });
});
