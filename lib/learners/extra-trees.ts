import { deriveSeed } from '@/lib/core/random';
import { createGrower } from './cart/grow';
import { predictTrees, type Forest } from './cart/tree';
import type { EncodedLearner } from './types';

const TREES = 60;
const COLUMN_SHARE = 0.7;
/** On wider tables it tries the square root of the columns, if that is more. */
const USUAL_MOST_TRIES = 30;

function triesOf(columns: number): number {
  return Math.ceil(Math.max(Math.sqrt(columns), Math.min(COLUMN_SHARE * columns, USUAL_MOST_TRIES)));
}

export const extraTrees: EncodedLearner<Forest> = {
  id: 'extra-trees',
  name: 'Extra trees',
  explanation:
    'A forest whose trees cut each column at a random place and keep the best of those cuts. Its boundaries are smoother than a random forest’s.',
  source: 'Geurts, Ernst and Wehenkel (2006), Extremely randomized trees, Machine Learning 63',
  paper: null,
  fixedSettings: { trees: TREES, impurity: 'Gini', 'share of the columns a split': COLUMN_SHARE },
  input: 'encoded',
  encoding: 'smooth',
  revision: 1,
  defaults: {},
  cost: ({ trainingRows, testRows, columns }) =>
    1e-3 +
    3e-9 * trainingRows * columns +
    3e-9 * TREES * Math.log2(trainingRows + 1) * (trainingRows * (4 + triesOf(columns)) + 2 * testRows),

  fit(training) {
    const grow = createGrower(training, { randomCuts: true });
    const growth = { bootstrap: false, tries: triesOf(training.input.columns.length), leafSizes: [1] };
    const trees = Array.from(
      { length: TREES },
      (_, index) => grow({ ...growth, seed: deriveSeed(training.seed, 'extra-trees', index) })[0],
    );
    return { classCount: training.classCount, trees };
  },
  predict: predictTrees,
};
