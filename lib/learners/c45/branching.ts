import { isNumberColumn, type Column } from '@/lib/table/types';
import { formatValue } from '../splitting/conditions';
import type { Names, Outcome } from '../types';
import type { Tally } from './cases';

/** At least two branches of a test hold this much weight. */
export const LEAF_WEIGHT = 2;
export const MISSING = -1;

/** A branch for each level or, on a number, one for values up to `threshold`, whose training rank is `cut`. */
export interface Test {
  readonly column: number;
  readonly cut: number;
  readonly threshold: number;
}

/** The key of the branch that a row takes, or `MISSING`. */
export function keyOf(test: Test, columns: readonly Column[], row: number): number {
  const column = columns[test.column];
  if (!isNumberColumn(column)) return column.codes[row];
  const value = column.values[row];
  return Number.isNaN(value) ? MISSING : Number(value > test.threshold);
}

export function describeBranch(test: Test, key: number, columns: readonly Column[], names: Names): string {
  const column = columns[test.column];
  const name = names.columns[test.column];
  if (!isNumberColumn(column)) return `${name} = ${column.levels[key]}`;
  return `${name} ${key === 0 ? '≤' : '>'} ${formatValue(column, test.threshold)}`;
}

/** Fractional cases are shown to two decimals. */
export function describeTally({ label, weight, errors }: Tally, names: Names): Outcome {
  return { label: names.classes[label], rows: Number(weight.toFixed(2)), errors: Number(errors.toFixed(2)) };
}

/** Adds a leaf's class shares, times `weight`, to the scores that begin at `start`. */
export function addShares(tally: Tally, weight: number, scores: Float64Array, start: number): void {
  const { classes, classWeights } = tally;
  for (let i = 0; i < classes.length; i++)
    scores[start + classes[i]] += (weight * classWeights[i]) / tally.weight;
}
