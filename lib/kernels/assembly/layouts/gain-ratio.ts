/** Weights this close count as equal, so that rounding in fractional cases decides nothing. */
export const TOLERANCE = 1e-6;

/** The f64 fields of a column's best test. Its gain is -1 where it has none. */
export enum Result {
  Gain,
  Ratio,
  /** The codes on each side of a number's cut. */
  LowCode,
  HighCode,
  Fields,
}

/** The odd lines keep the four histograms out of each other's cache sets. */
export const HISTOGRAM_BYTES = (1 << 17) + 1088;

/** An entry is a row's weight, of at most 33 bits and a sign, under its class's slot. */
export const SLOT_SHIFT = 40;

/** A node's path is a hash of the branches that lead to it. Nothing is remembered of a node without one. */
export const NO_PATH = 0;
export const ROOT_PATH = 1;
export const MEMORY_HEAD_BYTES = 32;
