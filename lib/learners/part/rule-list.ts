import { allRows, gatherFloats } from '@/lib/table/rows';
import { isNumberColumn, type Column, type Frame } from '@/lib/table/types';
import { addShares, type Tallies } from '../c45/tallies';
import type { Wording } from '../splitting/conditions';

/** Those of rule `i` run from `starts[i]` to `starts[i + 1]` in the other arrays. */
export interface Conditions {
  readonly starts: number[];
  readonly columns: number[];
  /** NaN unless the column holds numbers. */
  readonly thresholds: number[];
  /** A level, or for a number 0 (at most) or 1 (greater). */
  readonly keys: number[];
  /** How far a missing cell meets the condition. */
  readonly shares: number[];
}

export interface RuleList {
  readonly classCount: number;
  readonly conditions: Conditions;
  readonly tallies: Tallies;
  readonly wordings: (Wording | null)[];
}

/** Rows meet the rules in blocks, whose cells stay in the cache. */
const BLOCK_ROWS = 2048;

/** Numbers, or levels' codes; NaN where missing. */
function cellsOf(column: Column, rows: Int32Array): Float64Array {
  if (isNumberColumn(column)) return gatherFloats(column.values, rows);
  const cells = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) cells[i] = column.codes[rows[i]] < 0 ? NaN : column.codes[rows[i]];
  return cells;
}

/**
 * Keeps the rows whose cell is missing, or above `low` and at most `high`. A bound of NaN rules out none. Every row is
 * written and only some are counted, which spares a branch that cannot be predicted.
 */
function narrow(
  from: Int32Array,
  count: number,
  cells: Float64Array,
  low: number,
  high: number,
  into: Int32Array,
): number {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const row = from[i];
    into[kept] = row;
    kept += 1 - (+(cells[row] <= low) | +(cells[row] > high));
  }
  return kept;
}

/** Lists which of `count` open rows meet a rule at all, and counts them. */
function listMeeting(
  conditions: Conditions,
  rule: number,
  cells: Float64Array[],
  open: Int32Array,
  count: number,
  into: Int32Array,
): number {
  const { starts, columns, thresholds, keys } = conditions;
  if (starts[rule] === starts[rule + 1]) into.set(open);
  for (let at = starts[rule + 1] - 1, from = open; at >= starts[rule] && count > 0; at--, from = into) {
    const [threshold, key] = [thresholds[at], keys[at]];
    const isLevel = Number.isNaN(threshold);
    const low = isLevel ? key - 1 : key === 1 ? threshold : NaN;
    const high = isLevel ? key : key === 0 ? threshold : NaN;
    count = narrow(from, count, cells[columns[at]], low, high, into);
  }
  return count;
}

/** How far a row meets a rule that it meets at all. Only missing cells make it a fraction. */
function coverage(
  { starts, columns, shares }: Conditions,
  rule: number,
  cells: Float64Array[],
  row: number,
): number {
  let covered = 1;
  for (let at = starts[rule + 1] - 1; at >= starts[rule]; at--)
    if (Number.isNaN(cells[columns[at]][row])) covered *= shares[at];
  return covered;
}

function scoreBlock(
  { classCount, conditions, tallies, wordings }: RuleList,
  { columns, rows }: Frame,
  scores: Float64Array,
): void {
  const untested = new Float64Array(0);
  const cells = columns.map((column, index) => (wordings[index] ? cellsOf(column, rows) : untested));
  const weights = new Float64Array(rows.length).fill(1);
  const open = allRows(rows.length);
  const meeting = new Int32Array(rows.length);
  for (let rule = 0, count = rows.length, spent = 0; count > 0 && rule < tallies.labels.length; rule++) {
    const met = listMeeting(conditions, rule, cells, open, count, meeting);
    for (let i = 0; i < met; i++) {
      const row = meeting[i];
      if (weights[row] === 0) continue;
      const covered = coverage(conditions, rule, cells, row);
      addShares(tallies, rule, weights[row] * covered, scores, row * classCount);
      weights[row] *= 1 - covered;
      spent += +(weights[row] === 0);
    }
    if (16 * spent < count) continue;
    count = narrow(open, count, weights, 0, NaN, open);
    spent = 0;
  }
}

/** Each rule takes the share of a row that it covers, and leaves the rest to later ones. */
export function scoreRows(rules: RuleList, { columns, rows }: Frame): Float64Array {
  const scores = new Float64Array(rows.length * rules.classCount);
  for (let start = 0; start < rows.length; start += BLOCK_ROWS)
    scoreBlock(
      rules,
      { columns, rows: rows.subarray(start, start + BLOCK_ROWS) },
      scores.subarray(start * rules.classCount),
    );
  return scores;
}
