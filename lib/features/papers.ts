// Uddin and Lu's encoding: ranks for ordinal columns, target encoding for nominal ones, then scaling.
import { mean, sum } from '@/lib/core/statistics';
import { extentOf, valuesAt } from '@/lib/table/select';
import { isNumberColumn, type CategoryColumn, type Column } from '@/lib/table/types';
import { fill, knownNumbersOf, rangeOf, scale, type Output } from './outputs';

/** The rows that an encoder learns from. `scratch` has room for a value each. */
export interface TrainingRows {
  readonly rows: Int32Array;
  readonly labels: Int32Array;
  readonly classCount: number;
  readonly scratch: Float64Array;
}

/** Levels with fewer training rows share one pooled value. */
const RARE_BELOW = 5;
const MOST_INDICATORS = 32;

function numberOutputs(column: Column, { rows, scratch }: TrainingRows, marksMissing: boolean): Output[] {
  const known = knownNumbersOf(column, rows, scratch);
  const extent = known.length > 0 ? extentOf(known) : { low: 0, high: 0 };
  const { low, halfSpan } = rangeOf(extent.low, extent.high);
  const middle = valuesAt(known, [(known.length - 1) >> 1, known.length >> 1], extent);
  const [lower, upper] = middle.map((value) => scale(value, low, halfSpan));
  const value: Output = { kind: 'number', low, halfSpan, median: lower + 0.5 * (upper - lower) };
  return marksMissing && known.length < rows.length ? [value, { kind: 'missing' }] : [value];
}

/** Rows for each level. Index `code + 1` leaves room for missing cells at the start and an unseen level at the end. */
export function tally(column: CategoryColumn, rows: Int32Array, weights?: Int32Array): Float64Array {
  const { codes } = column;
  const counts = new Int32Array(column.levels.length + 2);
  if (weights) for (let i = 0; i < rows.length; i++) counts[codes[rows[i]] + 1] += weights[i];
  else for (let i = 0; i < rows.length; i++) counts[codes[rows[i]] + 1]++;
  return new Float64Array(counts);
}

function targetOutput(column: CategoryColumn, { rows, labels }: TrainingRows): Output {
  const counts = tally(column, rows);
  const hits = tally(column, rows, labels);
  let [rareRows, rareHits] = [0, 0];
  counts.forEach((count, level) => {
    if (count >= RARE_BELOW) return;
    rareRows += count;
    rareHits += hits[level];
  });
  const pooled = rareRows > 0 ? rareHits / rareRows : sum(hits) / rows.length;
  const shares = counts.map((count, level) => (count < RARE_BELOW ? pooled : hits[level] / count));
  const seen = shares.filter((_, level) => counts[level] > 0).sort();
  const { low, halfSpan } = rangeOf(seen[0], seen[seen.length - 1]);
  return { kind: 'lookup', values: shares.map((share) => scale(share, low, halfSpan)) };
}

/** An indicator for each of the `most` commonest levels, of which a missing cell is one. */
export function indicatorOutputs(column: CategoryColumn, rows: Int32Array, most = MOST_INDICATORS): Output[] {
  const counts = tally(column, rows);
  return [...column.levels.keys(), -1]
    .filter((code) => counts[code + 1] > 0)
    .sort((a, b) => counts[b + 1] - counts[a + 1])
    .slice(0, most)
    .map((code) => ({
      kind: 'level',
      code,
      level: code < 0 ? null : column.levels[code],
      offset: counts[code + 1] === rows.length ? 1 : 0,
    }));
}

export function minMaxOutputs(column: Column, training: TrainingRows, marksMissing = false): Output[] {
  if (isNumberColumn(column) || column.type === 'ordinal')
    return numberOutputs(column, training, marksMissing);
  return training.classCount === 2
    ? [targetOutput(column, training)]
    : indicatorOutputs(column, training.rows);
}

export function standardOutputs(column: Column, training: TrainingRows): Output[] {
  const { rows, scratch } = training;
  return minMaxOutputs(column, training, true).map((output) => {
    fill(output, column, rows, scratch);
    const centre = mean(scratch);
    let squares = 0;
    for (let i = 0; i < scratch.length; i++) squares += (scratch[i] - centre) * (scratch[i] - centre);
    const deviation = squares > 1e-20 ? Math.sqrt(squares / scratch.length) : 1;
    return { ...output, standard: { centre, deviation } };
  });
}

/** The most outputs that min-max encoding can give a column. */
export function minMaxWidth(column: Column, classCount: number): number {
  const single = classCount === 2 || isNumberColumn(column) || column.type === 'ordinal';
  return single ? 1 : Math.min(MOST_INDICATORS, column.levels.length + Math.sign(column.missing));
}
