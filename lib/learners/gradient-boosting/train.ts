import { BIN_BYTES, LANES, LEARNING_RATE, ROW_BLOCK } from '@/lib/kernels/assembly/layouts/boosting';
import { roundUp } from '@/lib/kernels/load';
import { piecesOf } from '@/lib/table/matrix';
import { countClasses } from '@/lib/table/rows';
import type { Matrix } from '@/lib/table/types';
import type { Training } from '../types';
import { binColumn, LIGHTGBM_GRAIN, type BinnedColumn } from './bins';
import { openLayout } from './kernel';
import { groupColumns, packGroups, type Group } from './slots';

/** What every fit to one training set shares. */
export interface Prepared {
  readonly classCount: number;
  /** The classes that occur; only they are boosted. */
  readonly classes: readonly number[];
  /** Indices into `classes`. */
  readonly labels: Int32Array;
  readonly startingScores: readonly number[];
  readonly columns: readonly BinnedColumn[];
  readonly groups: readonly Group[];
  readonly leastRows: number;
}

/**
 * Round by round, a tree for each class; of two classes, only for the second. A tree starts as leaf 0, and its nth
 * split moves some rows of one leaf to the new leaf n.
 */
export interface Trees {
  /** By tree. */
  readonly splitCounts: Uint8Array;
  /** By split: the rows of this leaf move if their bin of this column is at least this one. */
  readonly splitLeaves: Uint8Array;
  readonly splitColumns: Int32Array;
  readonly splitBins: Uint8Array;
  /** By leaf: what it adds to its class's score. */
  readonly leafValues: Float32Array;
}

export interface Ensemble extends Pick<Prepared, 'classCount' | 'classes' | 'startingScores'> {
  readonly rounds: number;
  /** By the trees' own column numbers; null where no tree tests the column. */
  readonly columns: readonly (Omit<BinnedColumn, 'bins'> | null)[];
  readonly trees: Trees;
}

/** Room for this many trees and splits. */
export function treeLayout(trees: number, splits: number) {
  return {
    splitCounts: [Uint8Array, trees, 'uncleared'],
    splitLeaves: [Uint8Array, splits, 'uncleared'],
    splitColumns: [Int32Array, splits, 'uncleared'],
    splitBins: [Uint8Array, splits, 'uncleared'],
    leafValues: [Float32Array, trees + splits, 'uncleared'],
  } as const;
}

export function prepare({ input, labels, classCount }: Training<Matrix>, grain = LIGHTGBM_GRAIN): Prepared {
  const counts = countClasses(labels, classCount);
  const classes = [...counts.keys()].filter((label) => counts[label] > 0);
  const places = new Int32Array(classCount);
  classes.forEach((label, place) => (places[label] = place));
  const { width, column } = piecesOf(input);
  const binned = Array.from({ length: classes.length > 1 ? width : 0 }, (_, i) =>
    binColumn(column(i), i, grain),
  );
  const columns = binned.filter((each) => each !== null);
  return {
    classCount,
    classes,
    labels: labels.map((label) => places[label]),
    startingScores: classes.map((label) => Math.log(counts[label] / counts[classes[0]])),
    columns,
    groups: groupColumns(columns),
    leastRows: grain.leastRows,
  };
}

/** Lays out a fit of up to `rounds` rounds in the kernel. Use it before opening another. */
export function openFit(prepared: Prepared, rounds: number, leaves: number, seed = 0) {
  const { classCount, classes, labels, startingScores, columns, groups, leastRows } = prepared;
  const rows = labels.length;
  const stride = roundUp(rows, ROW_BLOCK);
  const packs = packGroups(groups, rows);
  const slots = groups.length * LANES;
  const histogramBytes = BIN_BYTES * groups.reduce((bins, group) => bins + group.binCount, 0);
  // Only a leaf that can be split keeps a histogram; its parent's may be in use beside it.
  const histograms = Math.min(leaves, Math.floor(rows / (2 * leastRows)) + 1);
  const sizes = {
    rows,
    stride,
    classes: classes.length,
    groupCount: groups.length,
    histogramBytes,
    leastRows,
  };
  const { run, layout, arrays, get, set } = openLayout(sizes, {
    ...treeLayout(rounds * classes.length, rounds * classes.length * (leaves - 1)),
    firstColumns: [Int32Array, slots],
    chances: [Int32Array, slots],
    bins: [Uint8Array, slots * stride],
    places: [Uint16Array, packs.length * LANES * stride],
    labels: [Int32Array, stride],
    scores: [Float32Array, classes.length * stride],
    highest: [Float32Array, stride],
    inverseTotals: [Float32Array, stride],
    errors: [Float32Array, stride],
    pairs: [Int32Array, 2 * stride],
    squares: [Float32Array, stride],
    leafOfRow: [Uint8Array, stride],
    leftBits: [Uint8Array, stride / 8],
    rightBits: [Uint8Array, stride / 8],
    chosenRows: [Int32Array, stride],
    histograms: [Uint8Array, histograms * histogramBytes, 'uncleared'],
  });
  let placed = 0;
  packs.forEach((members, pack) => {
    let weight = members.length > 1 ? members.reduce((codes, group) => codes * group.binCount, 1) : 0;
    for (const { binCount, bundled } of members)
      run.setGroup(layout, placed++, binCount, bundled, pack, (weight /= binCount));
  });
  groups.forEach((group, index) => {
    group.slots.forEach((slot, lane) => {
      arrays.firstColumns[index * LANES + lane] = slot.firstColumn;
      arrays.bins.set(slot.bins, (index * LANES + lane) * stride);
    });
  });
  run.begin(layout, seed);

  /** Starts from the classes' shares. Rows whose label is -1 are scored, but not learned from. */
  function restart(known = labels): void {
    arrays.labels.fill(-1).set(known);
    startingScores.forEach((score, label) => arrays.scores.fill(score, label * stride, (label + 1) * stride));
  }

  /** Copies out all the trees so far. */
  function ensemble(): Ensemble {
    const [treeCount, splits] = [get('trees'), get('splits')];
    const trees = {
      splitCounts: arrays.splitCounts.slice(0, treeCount),
      splitLeaves: arrays.splitLeaves.slice(0, splits),
      splitColumns: arrays.splitColumns.slice(0, splits),
      splitBins: arrays.splitBins.slice(0, splits),
      leafValues: arrays.leafValues.slice(0, treeCount + splits),
    };
    const tested = new Uint8Array(columns.length);
    for (let split = 0; split < splits; split++) tested[trees.splitColumns[split]] = 1;
    return {
      classCount,
      classes,
      startingScores,
      rounds: treeCount / (classes.length === 2 ? 1 : classes.length),
      columns: columns.map(({ index, thresholds }, i) => (tested[i] ? { index, thresholds } : null)),
      trees,
    };
  }

  const boost = (count: number, rate: number, ridge: number) => run.boost(layout, count, leaves, rate, ridge);
  return { stride, scores: arrays.scores, chances: arrays.chances, get, set, restart, boost, ensemble };
}

export function train(prepared: Prepared, rounds: number, leaves: number): Ensemble {
  const fit = openFit(prepared, rounds, leaves);
  // Every cut is tried.
  fit.set('chances', 0);
  fit.restart();
  fit.boost(rounds, LEARNING_RATE, 0);
  return fit.ensemble();
}
