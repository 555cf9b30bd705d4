// Expected figures are from scikit-learn 1.9's LogisticRegression(tol=1e-12) on the same tables.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitModel } from '@/test/learner-tables';
import { formulaTable, largestGap, matrixOf, trainingOf } from '@/test/matrices';
import { logisticRegression } from '.';

const NAMES = { columns: ['a', 'b', 'c'], classes: ['x', 'y', 'z'] };
const fit = (training, C = 1) => fitModel(logisticRegression, training, { C });
const numbersOf = ({ classes }) => classes.flatMap(({ intercept, weights }) => [intercept, ...weights]);

test('two classes are described by the log odds of the second', () => {
  const model = fit(formulaTable(60, 3, 2));
  expect(model.describe(NAMES).classes.map(({ label }) => label)).toEqual(['y']);
  expect(largestGap(numbersOf(model.describe(NAMES)), [-1.0515, 1.5673, -0.5254, 0.6671])).toBeLessThan(2e-4);
  expect(
    largestGap(model.predict(formulaTable(2, 3, 2, 60).input).scores, [0.414, 0.586, 0.3872, 0.6128]),
  ).toBeLessThan(1e-4);
});

test('more classes have a hyperplane each', () => {
  const expected = [
    [0.1821, -1.4417, -0.3448, 1.4476],
    [-0.5462, -0.0634, 1.6198, -0.8141],
    [0.3641, 1.5051, -1.2751, -0.6335],
  ];
  expect(largestGap(numbersOf(fit(formulaTable(60, 3, 3)).describe(NAMES)), expected)).toBeLessThan(2e-3);
});

test('fits more columns than rows', () => {
  const { scores } = fit(formulaTable(30, 80, 3)).predict(formulaTable(2, 80, 3, 60).input);
  expect(largestGap(scores, [0.7729, 0.0723, 0.1548, 0.0262, 0.9416, 0.0322])).toBeLessThan(2e-3);
});

test('a constant column leaves the class shares, and an absent class nothing', () => {
  const input = matrixOf([[1], [1], [1], [1]]);
  const model = fit(trainingOf(input, [0, 2, 2, 2]));
  expect(largestGap(model.predict(input).scores.subarray(0, 3), [0.25, 0, 0.75])).toBeLessThan(1e-9);
  expect(model.describe(NAMES).classes[0].label).toBe('z');
});

test('the gradient vanishes at the fit, for any size and C, also where most cells are alike', () => {
  const shape = fc.record({
    rows: fc.integer({ min: 15, max: 700 }),
    columns: fc.constantFrom(1, 3, 4, 11, 70, 71, 72),
    classes: fc.integer({ min: 2, max: 15 }),
    C: fc.constantFrom(0.01, 1, 100),
    sparse: fc.boolean(),
  });
  const property = fc.property(shape, ({ rows, columns, classes, C, sparse }) => {
    const training = formulaTable(rows, columns, classes);
    if (sparse)
      for (const values of training.input.columns)
        values.set(values.map((value, row) => ((value * 101 + row) % 11 < 1 ? value : -0.5)));
    const model = fit(training, C);
    const { scores, warnings } = model.predict(training.input);
    expect(warnings).toEqual([]);
    for (const { label, weights } of model.describe({
      columns: [],
      classes: Array.from({ length: classes }, (_, k) => String(k)),
    }).classes) {
      const k = Number(label);
      training.input.columns.forEach((values, j) => {
        const pull = values.reduce(
          (sum, value, row) => sum + value * (scores[row * classes + k] - Number(training.labels[row] === k)),
          0,
        );
        expect(Math.abs(pull + weights[j] / C) / rows).toBeLessThan(5e-4);
      });
    }
  });
  fc.assert(property, { numRuns: 80 });
});
