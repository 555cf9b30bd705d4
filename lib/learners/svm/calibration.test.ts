import { expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { argMax, mean } from '@/lib/core/statistics';
import { matrixOf, trainingOf } from '@/test/matrices';
import { svm } from '.';
import { fitSigmoid } from './platt';

/** Unit normal classes of these sizes, `gap` apart in the first of two columns. */
function normals(sizes, gap, seed) {
  const random = createRandom(seed);
  const labels = sizes.flatMap((size, label) => new Array(size).fill(label));
  return trainingOf(
    matrixOf(labels.map((label) => [random.normal() + gap * label, random.normal()])),
    labels,
  );
}

function recallsByLift(probabilities, sizes, labels) {
  const decide = (row) => argMax(sizes.map((size, k) => probabilities[row * sizes.length + k] / size));
  return [...new Set(labels)].map((k) =>
    mean([...labels.keys()].filter((row) => labels[row] === k).map((row) => Number(decide(row) === k))),
  );
}

const MARGINS = Float64Array.of(-2, -1.5, -1, -0.5, -0.2, 0.1, 0.4, 0.9, 1.3, 2);
const HITS = Uint8Array.of(0, 0, 0, 1, 0, 0, 1, 0, 1, 1);

test.each([1, 1e-7])("the sigmoid is scikit-learn's, for margins of size %d", (size) => {
  const { centre, slope, intercept } = fitSigmoid(
    MARGINS.map((margin) => margin * size),
    HITS,
    0.4,
  );
  expect(slope * size).toBeCloseTo(0.805, 2);
  expect(intercept - slope * centre).toBeCloseTo(-0.407, 2);
});

test('margins that point the wrong way give the prior', () => {
  const fitted = fitSigmoid(
    MARGINS.map((margin) => -margin),
    HITS,
    0.4,
  );
  expect(fitted.slope).toBe(0);
  expect(fitted.intercept).toBeCloseTo(Math.log(0.4 / 0.6));
});

test('probabilities are close to the true posterior of two normal classes', () => {
  const { input } = normals([200, 200], 2, 2);
  // Their true log odds are linear, 2x - 2, so a sigmoid of a linear margin can match them.
  const probabilities = svm
    .fit(normals([700, 700], 2, 1), { kernel: 'linear', C: 1 })
    .predict(input)
    .calibrate();
  const errors = input.columns[0].map((x, row) =>
    Math.abs(probabilities[2 * row + 1] - 1 / (1 + Math.exp(2 - 2 * x))),
  );
  expect(mean(errors)).toBeLessThan(0.03);
});

test.each(['rbf', 'linear'])('finds a rare class that the %s machine never predicts', (kernel) => {
  const sizes = [1900, 100];
  const { input, labels } = normals([1900, 400], 1.2, 2);
  const prediction = svm.fit(normals(sizes, 1.2, 1), { kernel, C: 1 }).predict(input);
  const probabilities = prediction.calibrate();
  expect(mean(prediction.labels)).toBeLessThan(0.01);
  // The best possible is the normal distribution's mass below 0.6, which is 0.726.
  expect(mean(recallsByLift(probabilities, sizes, labels))).toBeGreaterThan(0.68);
  expect(mean(probabilities.subarray(0, 3800).filter((_, cell) => cell % 2))).toBeCloseTo(0.05, 1);
});

test('a class of one row does not take over', () => {
  const sizes = [300, 40, 1];
  const { input, labels } = normals([100, 100], 4, 2);
  const probabilities = svm
    .fit(normals(sizes, 4, 1), svm.defaults)
    .predict(input)
    .calibrate();
  expect(Math.min(...recallsByLift(probabilities, sizes, labels))).toBeGreaterThan(0.85);
});
