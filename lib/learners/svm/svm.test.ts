// Expected margins are from scikit-learn 1.9's SVC(tol=1e-8, decision_function_shape='ovo') on the same tables.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { fitModel } from '@/test/learner-tables';
import { formulaTable, largestGap, matrixOf, trainingOf } from '@/test/matrices';
import { svm } from '.';
import { classify } from './classifier';
import { fitKernelMachines } from './kernel-machine';
import { fitLinearMachines } from './linear-machine';

const examplesOf = ({ input, labels, classCount }) => ({ input, labels, classes: classCount });

function marginsOf(machine, { input, classCount }) {
  return [...classify({ machine, classCount, present: [...Array(classCount).keys()] }, input).scores];
}

test.each([
  ['rbf', 1, 60, 3, [0.92, -0.584, -0.744, -0.514]],
  ['rbf', 100, 60, 3, [1.261, 0.074, -2.874, 0.256]],
  ['linear', 1, 60, 3, [0.375, 0.515, -0.595, -0.354]],
  ['linear', 100, 60, 3, [0.293, 0.954, -1.022, -0.159]],
  ['linear', 1, 30, 80, [-1.04, 1.136, -0.693, 1.217]],
])('two classes: %s kernel, C = %d, %i rows of %i columns', (kernel, C, rows, columns, expected) => {
  const { scores } = fitModel(svm, formulaTable(rows, columns, 2), { kernel, C }).predict(
    formulaTable(4, columns, 2, 60).input,
  );
  expect(
    largestGap(
      scores,
      expected.map((margin) => [-margin, margin]),
    ),
  ).toBeLessThan(0.01);
});

test.each([
  [
    'rbf',
    [2, 1, 2, 0],
    [
      [-0.528, -0.344, -0.271],
      [-0.182, 0.29, 0.347],
      [-1.197, -1.122, -0.413],
      [0.985, 0.821, 0.255],
    ],
  ],
  [
    'linear',
    [2, 0, 2, 0],
    [
      [-0.142, -0.316, -0.11],
      [0.19, 0.287, 0.097],
      [-1.191, -1.662, -0.109],
      [1.222, 2.347, 0.895],
    ],
  ],
])(
  'three classes, %s kernel: a class scores the margin of its closest contest',
  (kernel, winners, contests) => {
    const { labels, scores } = fitModel(svm, formulaTable(60, 3, 3), { kernel, C: 1 }).predict(
      formulaTable(4, 3, 3, 60).input,
    );
    expect([...labels]).toEqual(winners);
    expect(
      largestGap(
        scores,
        contests.map(([ab, ac, bc]) => [Math.min(ab, ac), Math.min(-ab, bc), Math.min(-ac, -bc)]),
      ),
    ).toBeLessThan(0.005);
  },
);

test.each([
  ['a whole one', 150, 4],
  ["a wide table's whole matrix", 50, 70],
])('a cache of three rows gives what %s gives', (_, rows, columns) => {
  const training = formulaTable(rows, columns, 3);
  const [small, whole] = [0, undefined].map(
    (values) => fitKernelMachines(examplesOf(training), true, [10], values)[0],
  );
  expect(marginsOf(small, training)).toEqual(marginsOf(whole, training));
});

test('the two linear solvers agree', () => {
  const shape = fc.record({
    rows: fc.integer({ min: 40, max: 450 }),
    columns: fc.integer({ min: 2, max: 9 }),
  });
  const property = fc.property(shape, ({ rows, columns }) => {
    const training = formulaTable(rows, columns, 2);
    const [byPlane] = fitLinearMachines(examplesOf(training), [10]);
    const [byRows] = fitKernelMachines(examplesOf(training), false, [10]);
    expect(largestGap(marginsOf(byPlane, training), marginsOf(byRows, training))).toBeLessThan(0.03);
  });
  fc.assert(property, { numRuns: 20 });
});

test('the interior-point method finishes on thousands of tiny contests', () => {
  const random = createRandom(1);
  const labels = Array.from({ length: 400 }, (_, row) => row % 100);
  const input = matrixOf(labels.map((label) => [1, 2, 3].map((j) => random.normal() + ((label * j) % 11))));
  expect(fitLinearMachines(examplesOf(trainingOf(input, labels)), [100])[0].converged).toBe(true);
});

test('says so when the solver stops at its limit', () => {
  const random = createRandom(1);
  const labels = Array.from({ length: 200 }, () => random.below(2));
  const input = matrixOf(labels.map(() => [random.fraction(), random.fraction()]));
  const warningsAt = (C) =>
    fitModel(svm, trainingOf(input, labels), { kernel: 'rbf', C }).predict(input).warnings;
  expect(warningsAt(1)).toEqual([]);
  expect(warningsAt(1e6)).toEqual([expect.stringContaining('iteration limit')]);
});

test('the grid shares work without changing a margin', () => {
  const [training, { input }] = [formulaTable(90, 3, 3), formulaTable(20, 3, 3, 90)];
  svm.predictGrid(training, input).forEach((shared, index) => {
    const alone = fitModel(svm, training, svm.grid[index]).predict(input);
    expect(shared.scores).toEqual(alone.scores);
  });
});
