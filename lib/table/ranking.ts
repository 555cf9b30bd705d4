/** A column of numbers, sorted. */
export interface Ranking {
  /** The rows that have a value, by ascending value; equal values keep their row order. */
  readonly order: Int32Array;
  /** For each row, the index of its value in `distinct`; -1 for NaN. */
  readonly ranks: Int32Array;
  /** Ascending. */
  readonly distinct: Float64Array;
}
