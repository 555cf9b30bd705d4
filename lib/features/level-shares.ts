// Target statistics (Micci-Barreca, 2001): how much more often than usual a level's rows have a class.
import { sum } from '@/lib/core/statistics';
import { countClasses } from '@/lib/table/rows';
import type { CategoryColumn } from '@/lib/table/types';
import { soften, type Output } from './outputs';
import { tally, type TrainingRows } from './papers';

export const MOST_SHARE_CLASSES = 8;
/** A level's share is drawn towards the overall one as if it had this many more rows. */
const PRIOR_ROWS = 5;

/** A value for each level, as `tally` lays them out, from the rows that `counted` marks. It is 0 for a level without any. */
function sharesOf(
  column: CategoryColumn,
  rows: Int32Array,
  labels: Int32Array,
  label: number,
  counted: Int32Array,
): Float64Array {
  const counts = tally(column, rows, counted);
  const hits = tally(
    column,
    rows,
    counted.map((weight, i) => (labels[i] === label ? weight : 0)),
  );
  const usual = sum(hits) / sum(counts);
  const unit = Math.sqrt(usual * (1 - usual)) / 2;
  if (!(unit > 0)) return counts.fill(0);
  return counts.map((count, level) => soften((hits[level] - usual * count) / (count + PRIOR_ROWS) / unit));
}

/** An output for each of the commonest classes. Of two, one tells all. */
export function shareOutputs(column: CategoryColumn, { rows, labels, classCount }: TrainingRows): Output[] {
  const sizes = countClasses(labels, classCount);
  const present = [...sizes.keys()].filter((label) => sizes[label] > 0).sort((a, b) => sizes[b] - sizes[a]);
  const all = new Int32Array(rows.length).fill(1);
  return present
    .slice(0, present.length <= 2 ? present.length - 1 : MOST_SHARE_CLASSES)
    .map((label) => ({ kind: 'lookup', label, values: sharesOf(column, rows, labels, label, all) }));
}

/**
 * Gives each training row the share that the other parts give its level. A share that counted the row's own class would
 * promise more than it can give for new rows.
 */
export function fillHeldOutShares(
  column: CategoryColumn,
  label: number,
  { rows, labels, parts }: { rows: Int32Array; labels: Int32Array; parts: Int32Array },
  into: Float64Array,
): void {
  for (const part of new Set(parts)) {
    const others = parts.map((own) => Number(own !== part));
    const shares = sharesOf(column, rows, labels, label, others);
    for (let i = 0; i < rows.length; i++) if (parts[i] === part) into[i] = shares[column.codes[rows[i]] + 1];
  }
}
