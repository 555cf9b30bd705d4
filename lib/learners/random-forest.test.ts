import { expect, test } from 'vitest';
import { mean } from '@/lib/core/statistics';
import { fitModel, range } from '@/test/learner-tables';
import { randomProblem } from '@/test/tables';
import { randomForest } from './random-forest';

function scoresOf(columns, labels, classCount, { seed = 1, settings = randomForest.defaults } = {}) {
  const input = { rows: labels.length, columns: columns.map((cells) => Float64Array.from(cells)) };
  return fitModel(
    randomForest,
    { input, labels: Int32Array.from(labels), classCount, seed },
    settings,
  ).predict(input).scores;
}

test('shows each row to 1 - 1/e of its trees', () => {
  // Each row is a class of its own, so only the trees that drew it can name it.
  const rows = range(0, 300);
  const scores = scoresOf([rows], rows, 300);
  expect(Math.abs(mean(rows.map((row) => scores[row * 301])) - (1 - 1 / Math.E))).toBeLessThan(0.01);
});

test('looks past constant columns for one that varies', () => {
  const labels = range(0, 60).map((row) => row % 2);
  const scores = scoresOf([...range(0, 99).map(() => labels.map(() => 7)), labels], labels, 2);
  expect(labels.map((label, row) => scores[2 * row + label])).toEqual(labels.map(() => 1));
});

test.each([
  ['sqrt', 4 / 16],
  ['half', 8 / 16],
])('with %s of the columns, offers one of them to that share of the roots', (features, share) => {
  // Only the first column is without error, so it wins wherever it is offered. The probe shows which won.
  const labels = range(0, 400).map((row) => row % 2);
  const flawed = labels.map((label, row) => (row < 40 ? 0 : label));
  const input = {
    rows: 400,
    columns: [labels, ...range(0, 15).map(() => flawed)].map((cells) => Float64Array.from(cells)),
  };
  const probe = { rows: 1, columns: range(0, 16).map((j) => Float64Array.of(j === 0 ? 0 : 1)) };
  const votes = range(0, 10).map((seed) => {
    const training = { input, labels: Int32Array.from(labels), classCount: 2, seed };
    return fitModel(randomForest, training, { features, leafRows: 1 }).predict(probe).scores[0];
  });
  // Three standard errors of 1,000 trees.
  expect(Math.abs(mean(votes) - share)).toBeLessThan(0.048);
});

test('counts distinct rows, not draws, towards the size of a leaf', () => {
  // Ten draws from these ten rows could fill two leaves of five, but almost never hold ten distinct rows.
  const scores = scoresOf([range(0, 10)], [0, 0, 0, 0, 0, 1, 1, 1, 1, 1], 2, {
    settings: { features: 'sqrt', leafRows: 5 },
  });
  expect(scores[0]).toBe(scores[18]);
});

test('grows other trees for another seed', () => {
  const table = [[range(0, 50)], range(0, 50).map((row) => row % 2), 2];
  expect(scoresOf(...table, { seed: 2 })).not.toEqual(scoresOf(...table));
});

test('reusing cuts across its grid gives exactly what separate fits give', () => {
  const { predictors, labels, rows } = randomProblem({
    rows: 300,
    numbers: 6,
    categories: 0,
    classes: 3,
    signal: 1,
  });
  const input = { rows, columns: predictors.map(({ values }) => values.map(Math.round)) };
  const training = { input, labels, classCount: 3, seed: 1 };
  expect(randomForest.predictGrid(training, input)).toEqual(
    randomForest.grid.map((settings) => fitModel(randomForest, training, settings).predict(input)),
  );
});
