import { isNumberColumn, type Column } from '@/lib/table/types';
import { formatValue, holdsNumbers, wordingOf, type Wording } from '../splitting/conditions';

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
export function keyOf(column: Column, threshold: number, row: number): number {
  if (!isNumberColumn(column)) return column.codes[row];
  const value = column.values[row];
  return Number.isNaN(value) ? MISSING : Number(value > threshold);
}

/** By column; null for those that are not among `tested`. */
export function wordingsOf(columns: readonly Column[], tested: readonly number[]): (Wording | null)[] {
  const used = new Set(tested);
  return columns.map((column, index) => (used.has(index) ? wordingOf(column) : null));
}

export function describeBranch(name: string, wording: Wording, threshold: number, key: number): string {
  if (!holdsNumbers(wording)) return `${name} = ${wording.levels[key]}`;
  return `${name} ${key === 0 ? '≤' : '>'} ${formatValue(wording, threshold)}`;
}
