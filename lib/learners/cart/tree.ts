import type { Matrix } from '@/lib/table/types';
import { predictionOf } from '../splitting/prediction';
import type { Prediction } from '../types';

/** A node is its left link, its right link and its column. */
export const NODE_FIELDS = 3;

/** A link is a node's index, `~class` for a pure leaf, or `~(classCount + start)` for a leaf in `mixtures`. */
export interface Tree {
  readonly root: number;
  readonly nodes: Int32Array;
  /** A value goes right when it is greater. */
  readonly thresholds: Float64Array;
  /** For each mixed leaf: where it ends, its weight, then pairs of a class and its weight. */
  readonly mixtures: Int32Array;
  /** For a tree grown with stops: by node, the link that it gives when predictions stop there. */
  readonly stops?: Int32Array;
}

/** One tree or many, whose class shares are averaged. */
export interface Forest {
  readonly classCount: number;
  readonly trees: readonly Tree[];
}

/** Rows are predicted in blocks of about this many cells, which stay in the cache while every tree reads them. */
const BLOCK_CELLS = 1 << 16;

/** Adds each row's class shares to `scores`. All rows take one step at a time, so no step waits for a branch. */
function vote(
  tree: Tree,
  cells: Float64Array,
  size: number,
  depth: number,
  work: Int32Array,
  scores: Float64Array,
) {
  const { nodes, thresholds, mixtures, stops } = tree;
  const classCount = scores.length / size;
  // `work` holds each row's link, then the rows that have not reached a leaf.
  for (let row = 0; row < size; row++) {
    work[row] = tree.root;
    work[size + row] = row;
  }
  let end = tree.root < 0 ? size : 2 * size;
  for (let level = 0; level < depth && end > size; level++) {
    let kept = size;
    for (let i = size; i < end; i++) {
      const row = work[i];
      const node = work[row];
      const link =
        nodes[
          NODE_FIELDS * node + Number(cells[nodes[NODE_FIELDS * node + 2] * size + row] > thresholds[node])
        ];
      work[row] = link;
      work[kept] = row;
      kept += ~link >>> 31;
    }
    end = kept;
  }
  for (let row = 0; row < size; row++) {
    const leaf = ~(stops && work[row] >= 0 ? stops[work[row]] : work[row]);
    if (leaf < classCount) scores[row * classCount + leaf]++;
    else {
      const start = leaf - classCount;
      for (let at = start + 2; at < mixtures[start]; at += 2) {
        scores[row * classCount + mixtures[at]] += mixtures[at + 1] / mixtures[start + 1];
      }
    }
  }
}

/** The mean of the trees' class shares. A `depth` must be one of the stops that they were grown with. */
export function predictTrees({ trees, classCount }: Forest, input: Matrix, depth = 1 << 30): Prediction {
  const { rows, columns } = input;
  const blockRows = Math.min(rows, Math.max(64, Math.floor(BLOCK_CELLS / Math.max(8, columns.length))));
  const cells = new Float64Array(blockRows * columns.length);
  const work = new Int32Array(2 * blockRows);
  const scores = new Float64Array(rows * classCount);
  for (let start = 0; start < rows; start += blockRows) {
    const size = Math.min(blockRows, rows - start);
    for (let column = 0; column < columns.length; column++) {
      const values = columns[column];
      for (let row = 0; row < size; row++) cells[column * size + row] = values[start + row];
    }
    const blockScores = scores.subarray(start * classCount, (start + size) * classCount);
    for (const tree of trees) vote(tree, cells, size, depth, work, blockScores);
  }
  for (let i = 0; i < scores.length; i++) scores[i] /= trees.length;
  return predictionOf(scores, classCount);
}
