// Where a fit's arrays are. A slot is a column, or a bundle of yes/no columns of which a row has at most one.
// Slots are searched in groups of four, one in each SIMD lane. Arrays over the rows are `stride` long.

export { BIN_BYTES, LANES, MOST_BINS, MOST_LEAVES } from '../layouts/boosting';

@unmanaged
export class Layout {
  rows: i32;
  stride: i32;
  classes: i32;
  groupCount: i32;
  histogramBytes: i32;
  /** The fewest rows in a leaf. */
  leastRows: i32;
  /** 0, or i32 by slot: the chance, out of `CERTAIN`, that a leaf may use any one of the slot's cuts. */
  chances: usize;
  /** `Group` records. */
  groups: usize;
  /** i32 by slot: its first column. */
  firstColumns: usize;
  /** u8 by slot and row: the bin. */
  bins: usize;
  /** u16 by pack, row and lane: where the row is added when a histogram is summed. Zeros at first. */
  places: usize;
  /** i32 by row; -1 in the padding, and for a row that is held out. */
  labels: usize;
  /** f32 by class and row. */
  scores: usize;
  /** f32 by row: the highest score, 1 / the softmax's denominator, and 1 - the own class's probability. */
  highest: usize;
  inverseTotals: usize;
  errors: usize;
  /** A hessian and a gradient by row, as in a histogram, and f32 gradient² / hessian. */
  pairs: usize;
  squares: usize;
  /** u8 by row: the leaf that it is in. */
  leafOfRow: usize;
  /** A bit by row for each side of the latest split. */
  leftBits: usize;
  rightBits: usize;
  /** i32: the rows of the smaller side. */
  chosenRows: usize;
  histograms: usize;
  /** The arrays of `Trees`, in lib/learners/gradient-boosting/train.ts. */
  splitCounts: usize;
  splitColumns: usize;
  splitLeaves: usize;
  splitBins: usize;
  leafValues: usize;
  /** The trees and splits that have been written or read. */
  trees: i32;
  splits: i32;
}

@unmanaged
export class Group {
  binCount: i32;
  /** In a bundle, a split sends one bin to the right; elsewhere, that bin and all above it. */
  bundled: i32;
  /** Neighbouring groups of few bins form a pack, and are summed at once: their bins are the digits of one code. */
  pack: i32;
  /** What its digit is worth in that code, down to 1 for the last; 0 for a group that is alone in its pack. */
  weight: i32;
}

export function groupAt(layout: Layout, index: i32): Group {
  return changetype<Group>(layout.groups + index * offsetof<Group>());
}
