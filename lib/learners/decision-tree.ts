import { deriveSeed } from '@/lib/core/random';
import type { Matrix } from '@/lib/table/types';
import { createGrower } from './cart/grow';
import { predictTrees, type Forest } from './cart/tree';
import type { EncodedLearner, Training } from './types';

const STOPS = [3, 5, 10];
const LEAF_ROWS = [1, 5, 20];
const GRID = LEAF_ROWS.flatMap((leafRows) => [null, ...STOPS].map((depth) => ({ depth, leafRows })));

/** Every column is tried, in a seeded order that settles ties. */
function growthOf({ input, seed }: Training<Matrix>) {
  return { seed: deriveSeed(seed, 'decision-tree'), bootstrap: false, tries: input.columns.length };
}

export const decisionTree: EncodedLearner<Forest> = {
  id: 'decision-tree',
  name: 'Decision tree',
  explanation:
    'Asks yes-or-no questions about one column at a time until each group of rows holds a single class. It is quick, but without pruning it also learns the noise.',
  source: 'Breiman, Friedman, Olshen and Stone (1984), Classification and Regression Trees',
  paper: 'uddin',
  fixedSettings: { impurity: 'Gini', pruning: null },
  input: 'encoded',
  revision: 1,
  answersByLeaf: true,
  defaults: GRID[0],
  grid: GRID,
  cost: ({ trainingRows, testRows, columns, classes }) =>
    1e-4 +
    columns * (8e-6 + 1e-8 * trainingRows * Math.log2(trainingRows + 1)) +
    1e-8 * testRows * (columns + classes),

  fit(training, settings) {
    const { classCount } = training;
    const trees = createGrower(training)({
      ...growthOf(training),
      leafSizes: [Number(settings.leafRows)],
      depth: settings.depth === null ? undefined : Number(settings.depth),
    });
    return { classCount, trees };
  },
  predict: predictTrees,

  /** One tree for each leaf size answers for every depth. */
  predictGrid(training, test) {
    const grow = createGrower(training, { mostStops: STOPS.length });
    return grow({ ...growthOf(training), leafSizes: LEAF_ROWS, stops: STOPS }).flatMap((tree) =>
      [undefined, ...STOPS].map((depth) =>
        predictTrees({ classCount: training.classCount, trees: [tree] }, test, depth),
      ),
    );
  },
};
