import { rankColumn } from '@/lib/table/ranks';
import { allRows, gatherFloats } from '@/lib/table/rows';

/** Training row `i` has the value `distinct[ranks[rows[i]]]`, or the rank -1. Some values may not occur in training. */
export interface TrainingRanks {
  readonly ranks: Int32Array;
  readonly rows: Int32Array;
  readonly distinct: Float64Array;
}

/** All folds share the ranks of the whole column, unless they are so small a sample that sorting each is cheaper. */
export function rankTraining(values: Float64Array, rows: Int32Array): TrainingRanks {
  const alone = 8 * rows.length < values.length;
  const { ranks, distinct } = rankColumn(alone ? gatherFloats(values, rows) : values);
  return { ranks, distinct, rows: alone ? allRows(rows.length) : rows };
}
