import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { fitModel, range, rounded } from '@/test/learner-tables';
import { decisionTree } from './decision-tree';

const matrixOf = (...columns) => ({
  rows: columns[0].length,
  columns: columns.map((cells) => Float64Array.from(cells)),
});
const trainingOf = (input, labels, classCount) => ({
  input,
  labels: Int32Array.from(labels),
  classCount,
  seed: 1,
});

const cellsOf = (i) => [(i * 37) % 101, (i * 53) % 97, (i * 29) % 7];
const tableOf = (rows) => matrixOf(...range(0, 3).map((j) => rows.map((i) => cellsOf(i)[j])));
function patterned(classCount) {
  const labels = range(0, 300).map((i) => {
    const [a, b, c] = cellsOf(i);
    return (Math.floor(a / 40) + Math.floor(b / 30) + Number(i % 6 === 0) + Number(c > 4)) % classCount;
  });
  return trainingOf(tableOf(range(0, 300)), labels, classCount);
}

test.each([
  [2, 3, 1, [0.4697, 0.5556, 0.9, 0.5556, 0.2927, 0.4697, 0.2927, 0.3509]],
  [2, null, 20, [0.3333, 0.7037, 0.9, 0.7037, 0.4286, 0.3333, 0.15, 0.4286]],
  [5, 3, 1, [0.0571, 0.6667, 0.3594, 0.1053, 0.3594, 0.0571, 0.3, 0.0571]],
  [5, null, 20, [0.1364, 0.6667, 0.6111, 0.1, 0.6111, 0.05, 0.2, 0.05]],
])(
  "gives scikit-learn's probabilities (%i classes, depth %s, %i a leaf)",
  (classCount, depth, leafRows, expected) => {
    const { scores } = fitModel(decisionTree, patterned(classCount), { depth, leafRows }).predict(
      tableOf(range(300, 308)),
    );
    expect(
      rounded(
        scores.filter((_, i) => i % classCount === 1),
        4,
      ),
    ).toEqual(expected);
  },
);

test('cuts halfway between values, even where they are huge or adjacent', () => {
  const labelsFor = (pair, cells) => [
    ...fitModel(decisionTree, trainingOf(matrixOf(pair), [0, 1], 2), decisionTree.defaults).predict(
      matrixOf(cells),
    ).labels,
  ];
  expect(labelsFor([1, 3], [2, 2.001])).toEqual([0, 1]);
  expect(labelsFor([1e308, 1.7e308], [1.3e308, 1.4e308])).toEqual([0, 1]);
  const adjacent = [1 + Number.EPSILON, 1 + 2 * Number.EPSILON];
  expect(labelsFor(adjacent, adjacent)).toEqual([0, 1]);
});

test('makes a cut that gains nothing, and so learns exclusive or', () => {
  const input = matrixOf([0, 0, 1, 1], [0, 1, 0, 1]);
  const model = fitModel(decisionTree, trainingOf(input, [0, 1, 1, 0], 2), decisionTree.defaults);
  expect([...model.predict(input).labels]).toEqual([0, 1, 1, 0]);
});

/** The lowest Gini impurity, times rows, of any cut: by sorting. */
function lowestImpurity(values, labels, classCount, leafRows) {
  const order = range(0, values.length).sort((a, b) => values[a] - values[b]);
  const impurity = (counts, size) => size - counts.reduce((sum, count) => sum + count * count, 0) / size;
  const [left, right] = [0, 1].map(() => new Array(classCount).fill(0));
  for (const label of labels) right[label]++;
  let lowest = impurity(right, order.length);
  order.forEach((row, i) => {
    left[labels[row]]++;
    right[labels[row]]--;
    const sizes = [i + 1, order.length - i - 1];
    if (!(values[order[i + 1]] > values[row]) || Math.min(...sizes) < leafRows) return;
    lowest = Math.min(lowest, impurity(left, sizes[0]) + impurity(right, sizes[1]));
  });
  return lowest;
}

test('finds the cut that a plain search finds, for any number of rows, values and classes', () => {
  const shape = fc.record({
    rows: fc.constantFrom(12, 300, 6000, 40_000),
    values: fc.constantFrom(2, 50, 900, 1e9),
    classCount: fc.constantFrom(2, 3, 9, 40),
    leafRows: fc.constantFrom(1, 5),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(shape, ({ rows, values, classCount, leafRows, seed }) => {
      const random = createRandom(seed);
      const cells = range(0, rows).map(() => random.below(values));
      const labels = cells.map(() => random.below(classCount));
      const input = matrixOf(cells);
      const { scores } = fitModel(decisionTree, trainingOf(input, labels, classCount), {
        depth: 1,
        leafRows,
      }).predict(input);
      const impurity = labels.reduce((sum, label, row) => sum + 1 - scores[row * classCount + label], 0);
      expect(impurity).toBeCloseTo(lowestImpurity(cells, labels, classCount, leafRows), 5);
    }),
    { numRuns: 60 },
  );
});

test.each([
  ['6,000 levels deep', 6000, 2, (row) => row % 2],
  ['of 500 classes', 2000, 500, (row) => (row >> 1) % 500],
  ['on 300,000 values', 300_000, 2, (row) => Number(row % 50_021 < 3 || row > 200_000)],
])('fits every training row with a tree %s', (_, rows, classCount, labelOf) => {
  const input = matrixOf(range(0, rows));
  const training = trainingOf(input, range(0, rows).map(labelOf), classCount);
  const { labels } = fitModel(decisionTree, training, decisionTree.defaults).predict(input);
  expect(labels.join()).toBe(training.labels.join());
});

test('a deep tree stopped early gives exactly what a shallow one gives', () => {
  const [training, input] = [patterned(5), tableOf(range(300, 400))];
  expect(decisionTree.predictGrid(training, input)).toEqual(
    decisionTree.grid.map((settings) => fitModel(decisionTree, training, settings).predict(input)),
  );
});

test('columns of 0 and 1 give the trees that any two other values give', () => {
  const shape = fc.record({
    rows: fc.integer({ min: 1, max: 300 }),
    classCount: fc.constantFrom(2, 3, 9, 16, 17),
    seed: fc.nat(),
  });
  const property = fc.property(shape, ({ rows, classCount, seed }) => {
    const random = createRandom(seed);
    const columns = [0, 0.05, 0.3, 0.5, 0.5, 0.9, 1].map((share) =>
      Float64Array.from({ length: rows }, () => Number(random.fraction() < share)),
    );
    const labels = Int32Array.from({ length: rows }, () => random.below(classCount));
    const answers = (input) => decisionTree.predictGrid({ input, labels, classCount, seed }, input);
    expect(answers({ rows, columns })).toEqual(
      answers({ rows, columns: columns.map((values) => values.map((value) => 3 * value - 1)) }),
    );
  });
  fc.assert(property, { numRuns: 40 });
});
