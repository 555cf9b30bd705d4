// Target statistics (Micci-Barreca, 2001): how much more often than usual a level's rows have a class.
import { argMax, oneIfEqual, sum } from '@/lib/core/statistics';
import { countClasses } from '@/lib/table/rows';
import type { CategoryColumn } from '@/lib/table/types';
import { soften, type Output } from './outputs';
import { tally, type TrainingRows } from './papers';

export const MOST_SHARE_CLASSES = 8;
/** A level's share is drawn towards the overall one as if it had this many more rows. */
const PRIOR_ROWS = 5;

/** A value for each level, from its rows and those of them in one class. It is 0 for a level without any. */
function sharesOf(counts: Float64Array, hits: Float64Array): Float64Array {
  const usual = sum(hits) / sum(counts);
  const unit = Math.sqrt(usual * (1 - usual)) / 2;
  if (!(unit > 0)) return new Float64Array(counts.length);
  return counts.map((count, level) => soften((hits[level] - usual * count) / (count + PRIOR_ROWS) / unit));
}

/** 1 for each row of a class. */
function marksOf(labels: Int32Array, label: number): Int32Array {
  const marks = new Int32Array(labels.length);
  for (let i = 0; i < labels.length; i++) marks[i] = oneIfEqual(labels[i], label);
  return marks;
}

/** An output for each of the commonest classes. Of two, one tells all. */
export function shareOutputs(column: CategoryColumn, { rows, labels, classCount }: TrainingRows): Output[] {
  const sizes = countClasses(labels, classCount);
  const present = [...sizes.keys()].filter((label) => sizes[label] > 0).sort((a, b) => sizes[b] - sizes[a]);
  const counts = tally(column, rows);
  return present.slice(0, present.length <= 2 ? present.length - 1 : MOST_SHARE_CLASSES).map((label) => ({
    kind: 'lookup',
    label,
    values: sharesOf(counts, tally(column, rows, marksOf(labels, label))),
  }));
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
  const { codes } = column;
  const width = column.levels.length + 2;
  const partCount = parts[argMax(parts)] + 1;
  const [counts, hits] = [new Float64Array(partCount * width), new Float64Array(partCount * width)];
  for (let i = 0; i < rows.length; i++) {
    const cell = parts[i] * width + codes[rows[i]] + 1;
    counts[cell]++;
    hits[cell] += oneIfEqual(labels[i], label);
  }
  const [allCounts, allHits] = [tally(column, rows), tally(column, rows, marksOf(labels, label))];
  const shares = Array.from({ length: partCount }, (_, part) =>
    sharesOf(
      allCounts.map((count, level) => count - counts[part * width + level]),
      allHits.map((count, level) => count - hits[part * width + level]),
    ),
  );
  for (let i = 0; i < rows.length; i++) into[i] = shares[parts[i]][codes[rows[i]] + 1];
}
