import type { Frame } from '@/lib/table/types';
import type { Wording } from '../splitting/conditions';
import type { Names, Training, TreeBranch } from '../types';
import { describeBranch, keyOf, MISSING, wordingsOf } from './branching';
import { addShares, describeTally, listTallies, type Tallies } from './tallies';
import type { Node } from './tree';

const LEAF = -1;

/** The arrays are by node. Nodes are numbered level by level, from 0 for the root. */
export interface FlatTree {
  readonly classCount: number;
  /** The column that it tests, or -1 at a leaf. */
  readonly columns: number[];
  /** NaN unless it tests a number. */
  readonly thresholds: number[];
  /** Its children run from here to the next node's first child, by ascending key. */
  readonly firstChildren: number[];
  /** The branch that leads to it: a level, or for a number 0 (at most) or 1 (greater). */
  readonly keys: number[];
  readonly tallies: Tallies;
  readonly wordings: (Wording | null)[];
}

export function flatten(root: Node, { input, classCount }: Training<Frame>): FlatTree {
  const nodes = [root];
  const keys = [0];
  const firstChildren = [1];
  for (const { fork } of nodes) {
    fork?.children.forEach((child, key) => {
      nodes.push(child);
      keys.push(key);
    });
    firstChildren.push(nodes.length);
  }
  const columns = nodes.map(({ fork }) => fork?.test.column ?? LEAF);
  return {
    classCount,
    columns,
    thresholds: nodes.map(({ fork }) => fork?.test.threshold ?? NaN),
    firstChildren,
    keys,
    tallies: listTallies(nodes.map(({ tally }) => tally)),
    wordings: wordingsOf(input.columns, columns),
  };
}

/** -1 where the node has no branch of that key. */
function childOf({ firstChildren, keys }: FlatTree, node: number, key: number): number {
  let child = firstChildren[node];
  for (let last = firstChildren[node + 1] - 1; child < last;) {
    const middle = (child + last) >> 1;
    if (keys[middle] < key) child = middle + 1;
    else last = middle;
  }
  return keys[child] === key ? child : -1;
}

/** A missing cell sends a row down every branch, in the training shares. A level without a branch stops it. */
export function scoreRows(tree: FlatTree, input: Frame): Float64Array {
  const { classCount, columns, thresholds, firstChildren, tallies } = tree;
  const scores = new Float64Array(input.rows.length * classCount);
  const pending: number[] = [];
  const weights: number[] = [];
  for (let i = 0; i < input.rows.length; i++) {
    for (let node = 0, weight = 1; node >= 0;) {
      const forks = columns[node] !== LEAF;
      const key = forks ? keyOf(input.columns[columns[node]], thresholds[node], input.rows[i]) : 0;
      const taken = forks ? childOf(tree, node, key) : -1;
      if (taken >= 0) {
        node = taken;
        continue;
      }
      if (key === MISSING) {
        for (let child = firstChildren[node]; child < firstChildren[node + 1]; child++) {
          pending.push(child);
          weights.push((weight * tallies.weights[child]) / tallies.weights[node]);
        }
      } else addShares(tallies, node, weight, scores, i * classCount);
      node = pending.pop() ?? -1;
      weight = weights.pop() ?? 0;
    }
  }
  return scores;
}

export function describeTree(tree: FlatTree, names: Names): TreeBranch {
  const { columns, thresholds, firstChildren, keys, tallies, wordings } = tree;
  const nodes = columns.map((_, node): TreeBranch => ({
    condition: '',
    ...describeTally(tallies, node, names),
    branches: [],
  }));
  columns.forEach((column, node) => {
    const wording = wordings[column];
    for (let child = firstChildren[node]; wording && child < firstChildren[node + 1]; child++) {
      nodes[child].condition = describeBranch(names.columns[column], wording, thresholds[node], keys[child]);
      nodes[node].branches.push(nodes[child]);
    }
  });
  return nodes[0];
}
