import type { Column, Frame } from '@/lib/table/types';
import { predictionOf } from '../splitting/prediction';
import type { Names, RawLearner, TreeBranch } from '../types';
import { addShares, describeBranch, describeTally, keyOf, LEAF_WEIGHT, MISSING } from './branching';
import { CONFIDENCE } from './estimate';
import { recurse, type Recursion } from './recursion';
import { buildTree, type Node } from './tree';

/** A missing cell sends a row down every branch, in the training shares. A level without a branch stops it. */
function scoreRows(root: Node, { columns, rows }: Frame, classCount: number): Float64Array {
  const scores = new Float64Array(rows.length * classCount);
  const pending: Node[] = [];
  const weights: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    let weight = 1;
    for (let node: Node | undefined = root; node;) {
      const { fork, tally }: Node = node;
      const key: number = fork ? keyOf(fork.test, columns, rows[i]) : 0;
      node = fork?.children.get(key);
      if (node) continue;
      if (fork && key === MISSING) {
        for (const child of fork.children.values()) {
          pending.push(child);
          weights.push((weight * child.tally.weight) / tally.weight);
        }
      } else addShares(tally, weight, scores, i * classCount);
      node = pending.pop();
      weight = weights.pop() ?? 0;
    }
  }
  return scores;
}

function* describeNode(
  node: Node,
  condition: string,
  columns: readonly Column[],
  names: Names,
): Recursion<TreeBranch> {
  const branches: TreeBranch[] = [];
  if (node.fork) {
    for (const [key, child] of node.fork.children) {
      branches.push(
        yield describeNode(child, describeBranch(node.fork.test, key, columns, names), columns, names),
      );
    }
  }
  return { condition, ...describeTally(node.tally, names), branches };
}

export const c45: RawLearner = {
  id: 'c45',
  name: 'C4.5',
  explanation:
    'Builds a tree of questions about one column at a time, then prunes the branches that look like noise. It takes categories and missing cells as they are, and the tree can be read.',
  source: 'Quinlan (1993), C4.5: Programs for Machine Learning',
  paper: 'smith',
  fixedSettings: { 'pruning confidence': CONFIDENCE, 'least rows a branch': LEAF_WEIGHT },
  input: 'raw',
  revision: 1,
  defaults: {},
  cost: ({ trainingRows, testRows, columns, classes }) =>
    2e-4 +
    1e-5 * columns +
    1e-8 * Math.log2(trainingRows + 1) * (trainingRows * (columns + 10) + testRows) +
    1e-8 * testRows * classes,

  fit(training) {
    const { classCount } = training;
    const { columns } = training.input;
    const root = buildTree(training);
    return {
      predict: (input) => predictionOf(scoreRows(root, input, classCount), classCount),
      describe: (names) => ({ kind: 'tree', root: recurse(describeNode(root, '', columns, names)) }),
    };
  },
};
