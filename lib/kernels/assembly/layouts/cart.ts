// The files of this folder are compiled into the kernels and imported by the TypeScript that lays out their memory.

/** The 32-bit fields of a node as it is grown. */
export enum GrownNode {
  Left,
  Right,
  Column,
  /** The link that it gives when predictions stop there. */
  Stop,
  /** The ranks on each side of the cut. */
  LowRank,
  HighRank,
  /** The rows on the smaller side. */
  SmallerRows,
  Fields,
}

export const TASK_FIELDS = 14;
/** Only nodes up to this weight keep class weights in 16 bits. */
export const MOST_SHORT_WEIGHT = 32767;
