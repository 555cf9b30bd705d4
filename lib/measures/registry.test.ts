import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nominal, numeric, problemOf, randomProblem } from '@/test/tables';
import { measure, MEASURES } from './registry';
import { columnwiseShape, matrixShape } from './sample';

const featuresOf = (problem) => measure(problem, { seed: 1 }).metaFeatures;

function expectClose(actual, expected, tolerance = 1e-7) {
  for (const [id, value] of Object.entries(expected)) {
    if (value === null) expect(actual[id], id).toBeNull();
    else
      expect(Math.abs((actual[id] ?? NaN) - value), id).toBeLessThan(
        tolerance * Math.max(1, Math.abs(value)),
      );
  }
}

/** Numeric columns, the first with blanks, and a nominal one with blanks. */
function formulaProblem(rows, numbers, classes) {
  const labels = Array.from({ length: rows }, (_, i) => (i * i + Math.floor(i / 3)) % classes);
  const cell = (i, j) =>
    j === 0 && i % 9 === 4 ? null : (((i + 1) * (i + j + 2) * (2 * j + 3)) % 37) + 3 * labels[i] * (j % 3);
  const columns = Array.from({ length: numbers }, (_, j) =>
    numeric(
      `x${j}`,
      labels.map((_, i) => cell(i, j)),
    ),
  );
  const letters = nominal(
    'c',
    labels.map((label, i) => (i % 11 === 5 ? null : 'abc'[(i + label) % 3])),
  );
  return problemOf([...columns, letters], labels);
}

describe('agrees with numpy and scipy', () => {
  test('on three classes', () => {
    expectClose(featuresOf(formulaProblem(40, 4, 3)), {
      attributes: 5,
      instances: 40,
      classes: 3,
      discretePct: 20,
      continuousPct: 80,
      missingPct: 4,
      maxClassPct: 37.5,
      minClassPct: 30,
      sdRatio: 1.17069684,
      correl: 0.130463269,
      skew: 0.211441753,
      kurtosis: 0.864123794,
      cancor1: 0.488256682,
      cancor2: 0.302946097,
      fract1: 0.722033861,
      fract2: 1,
      attributeEntropy: 2.93859981,
      classEntropy: 1.57871246,
      mutualInformation: 0.419588563,
      equivalentAttributes: 3.76252501,
      noiseSignalRatio: 6.00352696,
      classRatio: null,
      scaledMean: null,
    });
  });

  test('on two classes', () => {
    expectClose(featuresOf(formulaProblem(40, 4, 2)), {
      sdRatio: 1.03562544,
      cancor1: 0.496565851,
      cancor2: null,
      fract1: 1,
      classRatio: 0.481481481,
      scaledMean: 0.50983732,
      weightedMean: 0.516008247,
      scaledSd: 0.335051464,
      weightedSd: 0.344700048,
      scaledSkewness: -0.011510346,
      weightedSkewness: -0.0321897446,
      scaledKurtosis: -1.14632694,
      weightedKurtosis: -1.1935176,
    });
  });

  test('on more columns than rows', () => {
    expectClose(featuresOf(formulaProblem(12, 20, 2)), {
      sdRatio: null,
      correl: 0.235721008,
      cancor1: 1,
      mutualInformation: 0.711666765,
      weightedMean: 0.484626733,
      weightedSd: 0.352688159,
      weightedSkewness: 0.120294137,
      weightedKurtosis: -1.01907324,
    });
  });
});

test('copies of columns change nothing that depends on their span, even when they outnumber the rows', () => {
  const problem = randomProblem({ rows: 60, classes: 3 });
  const { cancor1, cancor2, fract1, sdRatio } = featuresOf(problem);
  for (const copies of [2, 25]) {
    const predictors = Array.from({ length: copies }, () => problem.predictors).flat();
    expectClose(featuresOf({ ...problem, predictors }), { cancor1, cancor2, fract1, sdRatio });
  }
});

test('a class that is constant in a column is left out of the spread ratio', () => {
  const column = numeric('x', [0.1, 0.1, 0.1, 1, 2, 4]);
  const { metaFeatures, metaFeatureNotes } = measure(problemOf([column], [...'aaabbb']), { seed: 1 });
  expect(metaFeatures.sdRatio).toBeNull();
  expect(metaFeatureNotes.sdRatio).toMatch(/two classes/);
});

const problems = fc
  .record({
    rows: fc.integer({ min: 4, max: 60 }),
    numbers: fc.integer({ min: 0, max: 8 }),
    classes: fc.integer({ min: 2, max: 4 }),
    missing: fc.constantFrom(0, 0.2, 0.9, 1),
    seed: fc.nat(),
  })
  .map(randomProblem);

test('every measure is a finite number, or null with a reason', () => {
  fc.assert(
    fc.property(problems, (problem) => {
      const { metaFeatures, metaFeatureNotes } = measure(problem, { seed: 1 });
      for (const { id } of MEASURES) {
        expect(Number.isFinite(metaFeatures[id]), id).toBe(metaFeatureNotes[id] === undefined);
        expect(metaFeatureNotes[id] ?? '', id).not.toMatch(/too large/);
      }
    }),
  );
});

test('units, the order of columns and the order of classes change nothing', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(1e-120, 3, 1e120), (seed, unit) => {
      const problem = randomProblem({ rows: 61, missing: 0.1, seed });
      const predictors = problem.predictors
        .map((column) =>
          column.values ? { ...column, values: column.values.map((value) => value * unit) } : column,
        )
        .reverse();
      const labels = problem.labels.map((label) => 1 - label);
      expectClose(featuresOf({ ...problem, predictors, labels }), featuresOf(problem), 1e-6);
    }),
    { numRuns: 20 },
  );
});

describe('samples', () => {
  test.each([
    [48_260, 100],
    [4000, 1024],
    [100, 20_000],
  ])('none is taken of %i x %i', (rows, columns) => {
    for (const rule of [columnwiseShape, matrixShape])
      expect(rule({ rows, columns }, false)).toEqual({ rows, columns });
  });

  test('a large table loses rows unless all are asked for, and a square one keeps its shape', () => {
    expect(matrixShape({ rows: 1e6, columns: 40 }, false)).toEqual({ rows: 100_000, columns: 40 });
    expect(matrixShape({ rows: 1e6, columns: 40 }, true)).toEqual({ rows: 1e6, columns: 40 });
    expect(matrixShape({ rows: 5000, columns: 10_000 }, false)).toEqual({ rows: 512, columns: 1024 });
  });

  test('a sample is stated, follows the seed, is close, and is lifted on request', () => {
    const problem = randomProblem({ rows: 20, numbers: 2300, categories: 0 });
    const [first, again, other] = [1, 1, 2].map((seed) => measure(problem, { seed }));
    const exact = measure(problem, { seed: 1, allRows: true });
    expect(first.metaFeatureNotes.correl).toBe('Estimated on a random sample of 2,048 of 2,300 columns.');
    expect(again).toEqual(first);
    expect(other.metaFeatures.correl).not.toBe(first.metaFeatures.correl);
    expect(exact.metaFeatureNotes.correl).toBeUndefined();
    expect(first.metaFeatures.correl).toBeCloseTo(exact.metaFeatures.correl, 2);
  });
});
