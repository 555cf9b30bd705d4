import code from '@/lib/generated/kernels/cart';
import { GrownNode, MOST_SHORT_WEIGHT, TASK_FIELDS } from '@/lib/kernels/assembly/layouts/cart';
import { loadKernel } from '@/lib/kernels/load';
import { rankColumn } from '@/lib/table/ranks';
import type { Matrix } from '@/lib/table/types';
import { bindCodes, codeLayout, pointers, type CodeExports } from '../splitting/code-space';
import { midpoint } from '../splitting/midpoint';
import type { Training } from '../types';
import { NODE_FIELDS, type Tree } from './tree';

export interface Growth {
  readonly seed: number;
  readonly bootstrap: boolean;
  /** Random columns tried at each node. */
  readonly tries: number;
  /** The fewest distinct rows in a leaf, ascending. A tree is grown for each, and guides the next. */
  readonly leafSizes: readonly number[];
  readonly depth?: number;
  /** Depths, under 31, at which predictions may later stop. */
  readonly stops?: readonly number[];
}

interface Exports extends CodeExports {
  codeIndicator(values: number, count: number, codes: number): number;
  bindRows(count: number, ...pointers: number[]): void;
  bindClasses(count: number, ...pointers: number[]): void;
  bindColumns(count: number, ...pointers: number[]): void;
  bindTree(...pointers: number[]): void;
  bindGini(...pointersThenBytes: number[]): void;
  grow(
    seed: number,
    bootstrap: boolean,
    tries: number,
    leafRows: number,
    depth: number,
    stops: number,
    guide: number,
    nodes: number,
    result: number,
  ): void;
}

const kernel = loadKernel<Exports>(code);
const HISTOGRAM_BYTES = 1 << 18;
const INDICATOR_VALUES = Float64Array.of(0, 1);
/** A level of mixed leaves needs at most this many numbers a row. */
const MIXTURE_FIELDS = 3;

/** For random cuts, a value's code is its step on a fine grid that spans the smooth encoding's range. */
const GRID = { low: -4, steps: 2 ** 26 };

/**
 * Loads the training rows once, for any number of trees. Use it before making another grower. `randomCuts` need the
 * smooth encoding, and no bootstrap.
 */
export function createGrower(
  training: Training<Matrix>,
  { mostStops = 0, randomCuts = false } = {},
): (growth: Growth) => Tree[] {
  const { input, classCount } = training;
  const { rows } = input;
  const columnCount = input.columns.length;
  const histogramBytes = Math.max(HISTOGRAM_BYTES, 8 * rows);
  const space = kernel.open({
    ...codeLayout(rows, columnCount, rows),
    values: [Float64Array, rows, 'uncleared'],
    labels: [Int32Array, rows, 'uncleared'],
    weights: [Int32Array, rows, 'uncleared'],
    members: [Int32Array, 2 * rows, 'uncleared'],
    entries: [BigInt64Array, 2 * rows, 'uncleared'],
    slotOf: [Int32Array, classCount],
    slotClasses: [Int32Array, classCount],
    slotTotals: [Int32Array, classCount],
    shortTotals: [Int16Array, classCount],
    left: [Int32Array, classCount],
    runningSums: [BigInt64Array, 2 * rows, 'uncleared'],
    spreads: [Int16Array, 16 * Math.min(rows, MOST_SHORT_WEIGHT), 'uncleared'],
    histogram: [Uint8Array, histogramBytes],
    columns: [Int32Array, columnCount],
    swaps: [Int32Array, columnCount],
    constantUntil: [Int32Array, columnCount],
    tasks: [Int32Array, TASK_FIELDS * (rows + 1), 'uncleared'],
    evenNodes: [Int32Array, GrownNode.Fields * rows, 'uncleared'],
    oddNodes: [Int32Array, GrownNode.Fields * rows, 'uncleared'],
    mixtures: [Int32Array, MIXTURE_FIELDS * rows * (1 + mostStops), 'uncleared'],
    result: [Int32Array, 3],
  });
  const { run, mixtures, result } = space;
  const distincts = input.columns.map((values, column) => {
    if (randomCuts) {
      const into = space.codes.subarray(column * rows);
      for (let row = 0; row < rows; row++) into[row] = (values[row] - GRID.low) * GRID.steps + 0.5;
      return null;
    }
    const codes = space.codes.byteOffset + 4 * column * rows;
    space.values.set(values);
    if (run.codeIndicator(space.values.byteOffset, rows, codes)) return INDICATOR_VALUES;
    const { ranks, distinct } = rankColumn(values);
    space.codes.set(ranks, column * rows);
    return distinct;
  });
  space.codeCounts.set(distincts.map((distinct) => distinct?.length ?? 0));
  space.labels.set(training.labels);
  bindCodes(space);
  run.bindRows(rows, ...pointers(space.labels, space.weights, space.members, space.entries));
  run.bindClasses(classCount, ...pointers(space.slotOf, space.slotClasses, space.slotTotals));
  run.bindColumns(columnCount, ...pointers(space.columns, space.swaps, space.constantUntil));
  run.bindTree(...pointers(space.tasks, mixtures), randomCuts ? space.left.byteOffset : 0);
  run.bindGini(
    ...pointers(space.shortTotals, space.left, space.runningSums, space.spreads, space.histogram),
    histogramBytes,
  );

  function readTree(grown: Int32Array, stopping: boolean): Tree {
    const nodeCount = result[1];
    const nodes = new Int32Array(NODE_FIELDS * nodeCount);
    const thresholds = new Float64Array(nodeCount);
    for (let node = 0, at = 0; node < nodeCount; node++, at += GrownNode.Fields) {
      nodes[NODE_FIELDS * node] = grown[at + GrownNode.Left];
      nodes[NODE_FIELDS * node + 1] = grown[at + GrownNode.Right];
      nodes[NODE_FIELDS * node + 2] = grown[at + GrownNode.Column];
      const distinct = distincts[grown[at + GrownNode.Column]];
      const low = grown[at + GrownNode.LowRank];
      thresholds[node] = distinct
        ? midpoint(distinct[low], distinct[grown[at + GrownNode.HighRank]])
        : GRID.low + (low + 0.5) / GRID.steps;
    }
    const tree = { root: result[0], nodes, thresholds, mixtures: mixtures.slice(0, result[2]) };
    if (!stopping) return tree;
    const stops = new Int32Array(nodeCount).map((_, node) => grown[node * GrownNode.Fields + GrownNode.Stop]);
    return { ...tree, stops };
  }

  return ({ seed, bootstrap, tries, leafSizes, depth = rows, stops = [] }) => {
    const stopBits = stops.reduce((bits, stop) => bits | (1 << stop), 0);
    let guide = 0;
    return leafSizes.map((leafRows, index) => {
      const grown = index % 2 === 0 ? space.evenNodes : space.oddNodes;
      run.grow(seed, bootstrap, tries, leafRows, depth, stopBits, guide, grown.byteOffset, result.byteOffset);
      const tree = readTree(grown, stops.length > 0);
      guide = tree.root < 0 ? 0 : grown.byteOffset;
      return tree;
    });
  };
}
