import { expect, test } from 'vitest';
import { dealParts } from '@/lib/evaluation/parts';
import { learnerById } from '@/lib/learners/registry';
import { allRows, gatherInts } from '@/lib/table/rows';
import { deferredMatrix, piecesOf } from '@/lib/table/matrix';
import { frameOf, nominal, randomProblem } from '@/test/tables';
import { encode, fitEncoder, withHeldOutShares } from './encoding';
import { trainingPieces } from './pieces';

test('pieces hold what the whole matrix does, held-out class shares too', () => {
  const problem = randomProblem({ rows: 300, missing: 0.1 });
  const towns = nominal(
    'town',
    [...problem.labels].map((label, row) => `t${(row % 20) + label}`),
  );
  const train = frameOf([...problem.predictors, towns], allRows(300).slice(50));
  const known = {
    labels: gatherInts(problem.labels, train.rows),
    parts: () => dealParts(problem, train.rows, 1),
  };
  const encoder = fitEncoder(train, known.labels, 2, 'smooth');
  const whole = withHeldOutShares(encoder, train, encode(encoder, train), known);
  const pieces = trainingPieces(encoder, train, known);
  const places = Int32Array.of(3, 100, 249);
  expect(whole.columns.map((_, j) => pieces.column(j))).toEqual(whole.columns);
  expect(pieces.take(places)).toEqual(piecesOf(whole).take(places));
});

test.each([
  ['neural-network', 70_000],
  ['gradient-boosting', 210_000],
])('%s learns from %i rows without having them all at once', (id, rows) => {
  // The class is whether x is above a half, and the rows are sorted by it.
  const matrix = { rows, columns: [Float64Array.from(allRows(rows), (row) => row / rows)] };
  const { width, column, take } = piecesOf(matrix);
  const sizes = [];
  const input = deferredMatrix(rows, {
    width,
    column,
    take: (places) => (sizes.push(places.length), take(places)),
  });
  const labels = allRows(rows).map((row) => Number(row >= rows / 2));
  const learner = learnerById(id);
  const training = {
    input,
    labels,
    classCount: 2,
    seed: 1,
    parts: () => allRows(rows).map((row) => row % 5),
  };
  const state = learner.fit(training, { ...learner.defaults, rounds: 5 });
  expect([
    ...learner.predict(state, { rows: 4, columns: [Float64Array.of(0.1, 0.48, 0.52, 0.9)] }).labels,
  ]).toEqual([0, 0, 1, 1]);
  expect(Math.max(0, ...sizes)).toBeLessThan(rows / 2);
});
