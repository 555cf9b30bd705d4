import { predictionOf } from '../splitting/prediction';
import type { RawLearner } from '../types';
import { LEAF_WEIGHT } from './branching';
import { CONFIDENCE } from './estimate';
import { describeTree, flatten, scoreRows, type FlatTree } from './flat-tree';
import { buildTree } from './tree';

export const c45: RawLearner<FlatTree> = {
  id: 'c45',
  name: 'C4.5',
  explanation:
    'Builds a tree of questions about one column at a time, then prunes the branches that look like noise. It takes categories and missing cells as they are, and the tree can be read.',
  source: 'Quinlan (1993), C4.5: Programs for Machine Learning',
  paper: 'smith',
  fixedSettings: { 'pruning confidence': CONFIDENCE, 'least rows a branch': LEAF_WEIGHT },
  input: 'raw',
  revision: 1,
  answersByLeaf: true,
  defaults: {},
  cost: ({ trainingRows, testRows, columns, classes }) =>
    2e-4 +
    1e-5 * columns +
    1e-8 * Math.log2(trainingRows + 1) * (trainingRows * (columns + 10) + testRows) +
    1e-8 * testRows * classes,

  fit: (training) => flatten(buildTree(training), training),
  predict: (tree, input) => predictionOf(scoreRows(tree, input), tree.classCount),
  describe: (tree, names) => ({ kind: 'tree', root: describeTree(tree, names) }),
};
