import { deriveSeed } from '@/lib/core/random';
import type { Matrix } from '@/lib/table/types';
import { createGrower } from './cart/grow';
import { predictTrees, type Forest } from './cart/tree';
import type { EncodedLearner, Training } from './types';

const TREES = 100;
const FEATURES = ['sqrt', 'half'];
const LEAF_ROWS = [1, 5];
const GRID = FEATURES.flatMap((features) => LEAF_ROWS.map((leafRows) => ({ features, leafRows })));

/** A forest for each leaf size. */
function growForests(
  training: Training<Matrix>,
  features: string,
  leafSizes: readonly number[],
  trees = TREES,
): Forest[] {
  const columns = training.input.columns.length;
  const tries = Math.max(1, Math.floor(features === 'half' ? columns / 2 : Math.sqrt(columns)));
  const grow = createGrower(training);
  const grown = Array.from({ length: trees }, (_, index) =>
    grow({ seed: deriveSeed(training.seed, 'random-forest', index), bootstrap: true, tries, leafSizes }),
  );
  return leafSizes.map((_, size) => ({
    classCount: training.classCount,
    trees: grown.map((sizes) => sizes[size]),
  }));
}

export const randomForest: EncodedLearner<Forest> = {
  id: 'random-forest',
  name: 'Random forest',
  explanation:
    'Grows 100 decision trees, each on a random sample of the rows and with random columns to choose from, and averages their answers. It is hard to beat without tuning, and hard to read.',
  source: 'Breiman (2001), Random forests, Machine Learning 45',
  paper: 'uddin',
  fixedSettings: { trees: TREES, impurity: 'Gini', rows: 'bootstrap' },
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

  fit: (training, settings) =>
    growForests(
      training,
      String(settings.features),
      [Number(settings.leafRows)],
      Number(settings.trees ?? TREES),
    )[0],
  predict: predictTrees,
  predictGrid: (training, test) =>
    FEATURES.flatMap((features) =>
      growForests(training, features, LEAF_ROWS).map((forest) => predictTrees(forest, test)),
    ),
};
