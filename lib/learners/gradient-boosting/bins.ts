// Cuts columns into at most 255 bins by LightGBM's rules, from the training rows.
import { LEAST_ROWS } from '@/lib/kernels/assembly/layouts/boosting';
import { spreadPlaces } from '@/lib/table/matrix';
import { rankColumn } from '@/lib/table/ranks';
import { gatherFloats } from '@/lib/table/rows';

export const MOST_BINS = 255;
const LEAST_ROWS_A_BIN = 3;
/** The bins of more rows are found on this many, as LightGBM's are. */
const MOST_CUTTING_ROWS = 200_000;

export interface Grain {
  readonly mostBins: number;
  /** The fewest rows in a leaf. */
  readonly leastRows: number;
}

export const LIGHTGBM_GRAIN: Grain = { mostBins: MOST_BINS, leastRows: LEAST_ROWS };

export interface BinnedColumn {
  /** Its place in the input. */
  readonly index: number;
  /** Ascending. A value's bin is the number of thresholds below it. */
  readonly thresholds: Float64Array;
  /** The bin of each training row. */
  readonly bins: Uint8Array;
}

/** Marks the distinct values `from..to` after which a bin ends: bins of about equal rows, a common value alone. */
function markCuts(counts: Int32Array, from: number, to: number, mostBins: number, cuts: Uint8Array): void {
  if (to - from <= mostBins) {
    for (let i = from, rows = 0; i < to - 1; i++) {
      rows += counts[i];
      if (rows < LEAST_ROWS_A_BIN) continue;
      cuts[i] = 1;
      rows = 0;
    }
    return;
  }
  let rowsLeft = 0;
  for (let i = from; i < to; i++) rowsLeft += counts[i];
  const bins = Math.max(1, Math.min(mostBins, Math.floor(rowsLeft / LEAST_ROWS_A_BIN)));
  const common = rowsLeft / bins;
  let binsLeft = bins;
  for (let i = from; i < to; i++) {
    if (counts[i] < common) continue;
    binsLeft--;
    rowsLeft -= counts[i];
  }
  let size = rowsLeft / binsLeft;
  for (let i = from, rows = 0, made = 0; i < to - 1 && made < bins - 1; i++) {
    const isCommon = counts[i] >= common;
    if (!isCommon) rowsLeft -= counts[i];
    rows += counts[i];
    if (isCommon || rows >= size || (counts[i + 1] >= common && rows >= size / 2)) {
      cuts[i] = 1;
      made++;
      rows = 0;
      if (!isCommon) size = rowsLeft / --binsLeft;
    }
  }
}

/** Zero has a bin of its own, and the two signs share the others by their rows. */
function findCuts(distinct: Float64Array, counts: Int32Array, rows: number, mostBins: number): Uint8Array {
  const cuts = new Uint8Array(distinct.length);
  let negatives = 0;
  let negativeRows = 0;
  while (negatives < distinct.length && distinct[negatives] < 0) negativeRows += counts[negatives++];
  const zeroRows = distinct[negatives] === 0 ? counts[negatives] : 0;
  const firstPositive = negatives + Math.sign(zeroRows);
  let binsLeft = mostBins - 1;
  if (negatives > 0) {
    const share = Math.max(1, Math.floor((negativeRows / (rows - zeroRows)) * binsLeft));
    markCuts(counts, 0, negatives, share, cuts);
    cuts[negatives - 1] = 1;
    for (let i = 0; i < negatives; i++) binsLeft -= cuts[i];
  }
  if (firstPositive > 0) cuts[firstPositive - 1] = 1;
  markCuts(counts, firstPositive, distinct.length, binsLeft, cuts);
  return cuts;
}

function thresholdBetween(low: number, high: number): number {
  if (low <= 0 && high > 0) return 0;
  if (high === 0) return -Number.MIN_VALUE;
  const middle = low / 2 + high / 2;
  return middle < high ? middle : low;
}

/** Null for a column that no threshold splits into two leaves' worth of rows. */
export function binColumn(
  values: Float64Array,
  index: number,
  { mostBins, leastRows }: Grain = LIGHTGBM_GRAIN,
): BinnedColumn | null {
  const rows = Math.min(values.length, MOST_CUTTING_ROWS);
  const cutting = rows < values.length ? gatherFloats(values, spreadPlaces(values.length, rows)) : values;
  const { ranks, distinct } = rankColumn(cutting);
  const counts = new Int32Array(distinct.length);
  for (let row = 0; row < rows; row++) counts[ranks[row]]++;
  const cuts = findCuts(distinct, counts, rows, mostBins);

  const thresholds: number[] = [];
  const binOfRank = new Uint8Array(distinct.length);
  let splittable = false;
  for (let rank = 0, below = 0; rank < distinct.length - 1; rank++) {
    below += counts[rank];
    if (cuts[rank]) {
      thresholds.push(thresholdBetween(distinct[rank], distinct[rank + 1]));
      splittable ||= (Math.min(below, rows - below) * values.length) / rows >= leastRows;
    }
    binOfRank[rank + 1] = thresholds.length;
  }
  if (!splittable) return null;
  const binned = { index, thresholds: Float64Array.from(thresholds), bins: new Uint8Array(values.length) };
  const { bins } = binned;
  if (cutting === values) for (let row = 0; row < rows; row++) bins[row] = binOfRank[ranks[row]];
  else binValues(binned.thresholds, values, 0, values.length, bins, 0);
  return binned;
}

/** Writes the bins of `values[from..to)` to `bins`, from `start` on. */
export function binValues(
  thresholds: Float64Array,
  values: Float64Array,
  from: number,
  to: number,
  bins: Uint8Array,
  start: number,
): void {
  // Binary searches by arithmetic, since their comparisons cannot be predicted, and four at once, since each step waits
  // for the one before. Past the end they repeat the last row.
  for (let a = from; a < to; a += 4) {
    const b = Math.min(a + 1, to - 1);
    const c = Math.min(a + 2, to - 1);
    const d = Math.min(a + 3, to - 1);
    let binA = 0;
    let binB = 0;
    let binC = 0;
    let binD = 0;
    for (let length = thresholds.length + 1; length > 1; length -= length >> 1) {
      const half = length >> 1;
      binA += half & -Number(thresholds[binA + half - 1] < values[a]);
      binB += half & -Number(thresholds[binB + half - 1] < values[b]);
      binC += half & -Number(thresholds[binC + half - 1] < values[c]);
      binD += half & -Number(thresholds[binD + half - 1] < values[d]);
    }
    bins[start + a - from] = binA;
    bins[start + b - from] = binB;
    bins[start + c - from] = binC;
    bins[start + d - from] = binD;
  }
}
