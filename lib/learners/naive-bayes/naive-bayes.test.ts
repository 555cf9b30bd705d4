import { expect, test } from 'vitest';
import { fitRaw, GAPPY, range, rounded, WEATHER } from '@/test/learner-tables';
import { numeric, problemOf } from '@/test/tables';
import { naiveBayes } from '.';
import { kernel, millsRatios } from './kernel';

test("gives Weka's probabilities where cells are missing", () => {
  const { scores } = fitRaw(naiveBayes, GAPPY.problem, GAPPY.training).predict(
    GAPPY.problem.predictors,
    GAPPY.test,
  );
  expect(rounded(scores, 3)).toEqual([
    0.033, 0.312, 0.655, 0.079, 0.529, 0.392, 0.233, 0.716, 0.051, 0.048, 0.443, 0.509, 0.255, 0.586, 0.159,
    0.618, 0.376, 0.006, 0.006, 0.321, 0.672,
  ]);
});

test('adds one to every count, as a hand sum does', () => {
  const [outlook] = WEATHER.predictors;
  const model = fitRaw(naiveBayes, { ...WEATHER, predictors: [outlook] });
  const { scores } = model.predict([{ ...outlook, codes: Int32Array.of(0, 3, -1) }]);
  const shareOfNo = (no, yes) => (6 * no) / (6 * no + 10 * yes);
  expect(scores[0]).toBeCloseTo(shareOfNo(4 / 8, 3 / 12), 12);
  expect(scores[2]).toBeCloseTo(shareOfNo(1 / 8, 1 / 12), 12);
  expect(scores[4]).toBeCloseTo(shareOfNo(1, 1), 12);
});

test.each([
  [0, 0.01, -5.524112885852489],
  [0, 0.59, -1.4609915270908103],
  [2, 0.19, -4.575170770957674],
  [2, 0.21, -4.474093959445166],
  [12, 0.04, -76.12829989704105],
  [1, 6, -0.02304531839453513],
  [15, 1, -108.72278844065356],
  [40, 1, Math.log(1e-75)],
])("the log mass at %d of width %d is SciPy's, or the floor", (z, width, expected) => {
  const { run, ratios } = kernel.open({ ratios: [Float64Array, millsRatios().length] });
  ratios.set(millsRatios());
  expect(run.logNormalMass(z, width, Math.log(width), ratios.byteOffset)).toBeCloseTo(expected, 7);
});

test('is not moved by the sign, unit or offset of a column', () => {
  const scoresWith = (change) => {
    const model = fitRaw(naiveBayes, problemOf([numeric('x', range(0, 10).map(change))], [...'aaaababbbb']));
    return model.predict([numeric('x', [-12, 4, 22].map(change))]).scores.map(Math.log);
  };
  const plain = scoresWith((x) => x);
  for (const change of [(x) => -x, (x) => x * 1e-200, (x) => x * 1e200, (x) => x + 1e9]) {
    scoresWith(change).forEach((score, i) => expect(score).toBeCloseTo(plain[i], 5));
  }
});

test('lets a class recover after thousands of columns have counted against it', () => {
  const columnsWith = (cellsOf) => range(0, 4001).map((j) => numeric(`x${j}`, cellsOf(j)));
  const model = fitRaw(
    naiveBayes,
    problemOf(
      columnsWith(() => [0, 0, 1, 1]),
      [...'aabb'],
    ),
  );
  expect(model.predict(columnsWith((j) => [Number(j >= 2000)])).labels[0]).toBe(1);
});
