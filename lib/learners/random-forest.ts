import { deriveSeed } from '@/lib/core/random';
import { createGrower } from './cart/grow';
import { predictTrees } from './cart/tree';
import type { EncodedLearner } from './types';

const TREES = 100;
const GRID = ['sqrt', 'half'].flatMap((features) => [1, 5].map((leafRows) => ({ features, leafRows })));

export const randomForest: EncodedLearner = {
  id: 'random-forest',
  name: 'Random forest',
  explanation:
    'Grows 100 decision trees, each on a random sample of the rows and with random columns to choose from, and averages their answers. It is hard to beat without tuning, and hard to read.',
  source: 'Breiman (2001), Random forests, Machine Learning 45',
  paper: 'uddin',
  input: 'encoded',
  revision: 1,
  defaults: GRID[0],
  grid: GRID,
  cost: ({ trainingRows, testRows, columns, classes }) =>
    1e-3 +
    1e-5 * columns +
    3e-9 *
      TREES *
      Math.log2(trainingRows + 1) *
      (trainingRows * (1 + Math.sqrt(columns)) * Math.log2(classes + 1) ** 0.7 + testRows),

  fit(training, settings) {
    const { classCount } = training;
    const columns = training.input.columns.length;
    const tries = Math.max(1, Math.floor(settings.features === 'half' ? columns / 2 : Math.sqrt(columns)));
    const grow = createGrower(training);
    const trees = Array.from({ length: TREES }, (_, index) =>
      grow({
        seed: deriveSeed(training.seed, 'random-forest', index),
        bootstrap: true,
        tries,
        leafRows: Number(settings.leafRows),
      }),
    );
    return { predict: (input) => predictTrees(trees, input, classCount) };
  },
};
