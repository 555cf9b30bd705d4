import code from '@/lib/generated/kernels/votes';
import { loadKernel } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';
import { placeColumns, sliceColumns } from '../placing';
import { pointers } from '../splitting/code-space';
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

const kernel = loadKernel<{
  descend(root: number, depth: number, size: number, ...pointers: number[]): void;
  addLeaves(size: number, classes: number, ...pointers: number[]): void;
}>(code);

/** The mean of the trees' class shares. A `depth` must be one of the stops that they were grown with. */
export function predictTrees({ trees, classCount }: Forest, input: Matrix, depth = 1 << 30): Prediction {
  const { rows, columns } = input;
  const blockRows = Math.min(rows, Math.max(256, Math.floor(BLOCK_CELLS / Math.max(8, columns.length))));
  const mostNodes = Math.max(...trees.map(({ thresholds }) => thresholds.length));
  const { run, cells, nodes, thresholds, stops, mixtures, walkers, links, votes } = kernel.open({
    cells: [Float64Array, blockRows * columns.length, 'uncleared'],
    nodes: [Int32Array, NODE_FIELDS * mostNodes, 'uncleared'],
    thresholds: [Float64Array, mostNodes, 'uncleared'],
    stops: [Int32Array, mostNodes, 'uncleared'],
    mixtures: [Int32Array, Math.max(...trees.map((tree) => tree.mixtures.length)), 'uncleared'],
    walkers: [Int32Array, blockRows, 'uncleared'],
    links: [Int32Array, blockRows, 'uncleared'],
    votes: [Float64Array, blockRows * classCount, 'uncleared'],
  });
  const paths = pointers(cells, nodes, thresholds, walkers, links);
  const leaves = pointers(links, stops, mixtures, votes);
  const scores = new Float64Array(rows * classCount);
  for (let start = 0; start < rows; start += blockRows) {
    const size = Math.min(blockRows, rows - start);
    placeColumns(sliceColumns(input, start, size), cells, 0, size);
    votes.fill(0);
    for (const tree of trees) {
      nodes.set(tree.nodes);
      thresholds.set(tree.thresholds);
      mixtures.set(tree.mixtures);
      if (tree.stops) stops.set(tree.stops);
      run.descend(tree.root, depth, size, ...paths);
      run.addLeaves(size, classCount, ...leaves);
    }
    scores.set(votes.subarray(0, size * classCount), start * classCount);
  }
  return predictionOf(divide(scores, trees.length), classCount);
}

function divide(values: Float64Array, divisor: number): Float64Array {
  for (let i = 0; i < values.length; i++) values[i] /= divisor;
  return values;
}
