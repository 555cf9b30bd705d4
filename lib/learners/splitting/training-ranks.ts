import { rankColumn } from '@/lib/table/ranks';
import { allRows, gatherFloats } from '@/lib/table/rows';

/** Training row `i` has the value `distinct[ranks[rows[i]]]`, or the rank -1. Some values may not occur in training. */
export interface TrainingRanks {
  readonly ranks: Int32Array;
  readonly rows: Int32Array;
  readonly distinct: Float64Array;
}

const SMALL_SAMPLE = 8;

/** The most distinct values that `rankTraining` gives. */
export function mostRanks(values: Float64Array, rows: Int32Array): number {
  return Math.min(values.length, SMALL_SAMPLE * rows.length);
}

/** All folds share the ranks of the whole column, unless they are so small a sample that sorting each is cheaper. */
export function rankTraining(values: Float64Array, rows: Int32Array): TrainingRanks {
  const alone = SMALL_SAMPLE * rows.length < values.length;
  const { ranks, distinct } = rankColumn(alone ? gatherFloats(values, rows) : values);
  return { ranks, distinct, rows: alone ? allRows(rows.length) : rows };
}
