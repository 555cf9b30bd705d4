import { expect, test } from 'vitest';
import { fitModel } from '@/test/learner-tables';
import { formulaTable, largestGap, matrixOf, trainingOf } from '@/test/matrices';
import { knn } from './knn';

const line = (...values) => matrixOf(values.map((value) => [value]));

test('weighs by distance as scikit-learn 1.9 does', () => {
  const { scores } = fitModel(knn, formulaTable(60, 3, 3), { k: 7, weights: 'distance' }).predict(
    formulaTable(4, 3, 3, 60).input,
  );
  const expected = [
    [0.0929, 0.4513, 0.4559],
    [0.0926, 0.3723, 0.5351],
    [0.0744, 0.2946, 0.631],
    [0.6898, 0.2087, 0.1015],
  ];
  expect(largestGap(scores, expected)).toBeLessThan(1e-4);
});

test('rows that equal the test row take all the weight', () => {
  const model = fitModel(knn, trainingOf(line(1, 1.01, 0.99), [1, 0, 0]), { k: 3, weights: 'distance' });
  expect([...model.predict(line(1)).scores]).toEqual([0, 1]);
});

test('the earlier row wins a tie in distance, and the first class a tie in votes', () => {
  const training = trainingOf(line(0.1, 0.3), [1, 0]);
  expect([...fitModel(knn, training, { k: 1 }).predict(line(0.2)).labels]).toEqual([1]);
  expect([...fitModel(knn, training, { k: 5 }).predict(line(0.1)).labels]).toEqual([0]);
});

test('one search gives the whole grid exactly what separate searches give', () => {
  const [training, { input }] = [formulaTable(300, 2, 3), formulaTable(50, 2, 3, 300)];
  expect(knn.predictGrid(training, input)).toEqual(
    knn.grid.map((settings) => fitModel(knn, training, settings).predict(input)),
  );
});
