import { roundUp } from '@/lib/kernels/load';
import { countClasses } from '@/lib/table/rows';
import type { Matrix } from '@/lib/table/types';
import type { Training } from '../types';
import { binColumn, LEAST_ROWS_A_LEAF, type BinnedColumn } from './bins';
import { kernel, ROW_BLOCK } from './kernel';
import { groupColumns, LANES, packGroups, type Group } from './slots';

/** A hessian and a gradient for each lane. */
const BIN_BYTES = LANES * 8;
/** Two for the split that made it, and its value. */
const WORDS_A_LEAF = 3;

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
}

export interface Ensemble extends Pick<Prepared, 'classCount' | 'classes' | 'startingScores'> {
  /** By the trees' own column numbers; null where no tree tests the column. */
  readonly columns: readonly (Omit<BinnedColumn, 'bins'> | null)[];
  readonly trees: Uint8Array;
}

export function prepare({ input, labels, classCount }: Training<Matrix>): Prepared {
  const counts = countClasses(labels, classCount);
  const classes = [...counts.keys()].filter((label) => counts[label] > 0);
  const places = new Int32Array(classCount);
  classes.forEach((label, place) => (places[label] = place));
  const columns = classes.length > 1 ? input.columns.flatMap((values, i) => binColumn(values, i) ?? []) : [];
  return {
    classCount,
    classes,
    labels: labels.map((label) => places[label]),
    startingScores: classes.map((label) => Math.log(counts[label] / counts[classes[0]])),
    columns,
    groups: groupColumns(columns),
  };
}

/** The kernel's `Group` records for one pack. */
function groupRecords(groups: readonly Group[], pack: number): number[] {
  let weight = groups.length > 1 ? groups.reduce((codes, group) => codes * group.binCount, 1) : 0;
  return groups.flatMap(({ binCount, bundled }) => [binCount, Number(bundled), pack, (weight /= binCount)]);
}

export function train(prepared: Prepared, rounds: number, leaves: number): Ensemble {
  const { classCount, classes, labels, startingScores, columns, groups } = prepared;
  const rows = labels.length;
  const stride = roundUp(rows, ROW_BLOCK);
  const packs = packGroups(groups, rows);
  const slots = groups.length * LANES;
  const histogramBytes = BIN_BYTES * groups.reduce((bins, group) => bins + group.binCount, 0);
  // Only a leaf that can be split keeps a histogram; its parent's may be in use beside it.
  const histograms = Math.min(leaves, Math.floor(rows / (2 * LEAST_ROWS_A_LEAF)) + 1);
  // After `trees`, in the order of the kernel's Layout record.
  const { run, layout, trees, ...arrays } = kernel.open({
    layout: [Uint32Array, 32],
    trees: [Uint8Array, rounds * classes.length * leaves * WORDS_A_LEAF * 4, 'uncleared'],
    groups: [Int32Array, groups.length * 4],
    firstColumns: [Int32Array, slots],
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
    usedColumns: [Uint8Array, columns.length],
  });
  const pointers = Object.values(arrays).map((array) => array.byteOffset);
  layout.set([rows, stride, classes.length, groups.length, histogramBytes, ...pointers]);
  arrays.groups.set(packs.flatMap(groupRecords));
  groups.forEach((group, index) => {
    group.slots.forEach((slot, lane) => {
      arrays.firstColumns[index * LANES + lane] = slot.firstColumn;
      arrays.bins.set(slot.bins, (index * LANES + lane) * stride);
    });
  });
  arrays.labels.fill(-1).set(labels);
  startingScores.forEach((score, label) => arrays.scores.fill(score, label * stride, (label + 1) * stride));

  const written = run.boost(layout.byteOffset, rounds, leaves, trees.byteOffset);
  return {
    classCount,
    classes,
    startingScores,
    columns: columns.map(({ index, thresholds }, i) =>
      arrays.usedColumns[i] ? { index, thresholds } : null,
    ),
    trees: trees.slice(0, written),
  };
}
