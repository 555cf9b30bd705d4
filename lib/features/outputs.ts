// The encoded columns of a fitted encoder, as plain data, and how each kind is computed from its source column.
import { oneIfEqual } from '@/lib/core/statistics';
import { isNumberColumn, type CategoryColumn, type Column } from '@/lib/table/types';

/** A value further outside the training range tells a model nothing more, and could overflow its arithmetic. */
const FARTHEST = 1e9;
const SOFT_LIMIT = 3;
const FARTHEST_SOFTENED = 1e4;

/** Values are halved before they are compared with it, which keeps the widest ranges finite. */
export interface Range {
  readonly low: number;
  readonly halfSpan: number;
}

export type Formula =
  /** A number or a rank, from 0 to 1 over the training range. A missing one takes the `median`, which is scaled. */
  | ({ readonly kind: 'number'; readonly median: number } & Range)
  /** 1 where a number or a rank is missing. */
  | { readonly kind: 'missing' }
  /** Half of a number or a rank, less `centre`, over `spread`, and softened. A missing one is 0. */
  | { readonly kind: 'soft'; readonly centre: number; readonly spread: number }
  /** A value for a missing cell, for each level, and for an unseen level. With a `label`, they are that class's shares. */
  | { readonly kind: 'lookup'; readonly values: Float64Array; readonly label?: number }
  /** 1 for one code, less `offset`. The `level` of a missing cell is null. */
  | { readonly kind: 'level'; readonly code: number; readonly level: string | null; readonly offset: number };

/** A formula, whose result is standardised where it has a `standard`. */
export type Output = Formula & {
  readonly standard?: { readonly centre: number; readonly deviation: number };
};

export function rangeOf(low: number, high: number): Range {
  return { low, halfSpan: high > low ? high / 2 - low / 2 || Number.MIN_VALUE : 0.5 };
}

/** Several times as fast as `Math.min` and `Math.max`, which take care over signed zeros. */
function within(value: number, limit: number): number {
  return Math.abs(value) > limit ? Math.sign(value) * limit : value;
}

export function scale(value: number, low: number, halfSpan: number): number {
  return within((value / 2 - low / 2) / halfSpan, FARTHEST);
}

/** Nearly the same near 0, and never as far out as the limit (Holzmüller, Grinsztajn and Steinwart, 2024). */
export function soften(z: number): number {
  const near = within(z, FARTHEST_SOFTENED);
  return near / Math.sqrt(1 + (near / SOFT_LIMIT) * (near / SOFT_LIMIT));
}

export function unsoften(value: number): number {
  return value / Math.sqrt(1 - (value / SOFT_LIMIT) * (value / SOFT_LIMIT));
}

/** Numbers, or an ordinal column's ranks, with NaN for missing cells and unseen levels. */
export function numbersOf(column: Column, rows: Int32Array, into: Float64Array): Float64Array {
  if (isNumberColumn(column)) {
    const { values } = column;
    for (let i = 0; i < rows.length; i++) into[i] = values[rows[i]];
    return into;
  }
  const { codes, levels } = column;
  for (let i = 0; i < rows.length; i++) {
    const code = codes[rows[i]];
    into[i] = code >= 0 && code < levels.length ? code : NaN;
  }
  return into;
}

/** Those of `numbersOf` that are not missing, at the start of `into`. */
export function knownNumbersOf(column: Column, rows: Int32Array, into: Float64Array): Float64Array {
  const values = isNumberColumn(column) ? column.values : null;
  if (!values) numbersOf(column, rows, into);
  let known = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = values ? values[rows[i]] : into[i];
    if (!Number.isNaN(value)) into[known++] = value;
  }
  return into.subarray(0, known);
}

type Filler<Kind> = (
  formula: Formula & { kind: Kind },
  column: Column,
  rows: Int32Array,
  into: Float64Array,
) => void;

const FILLERS: { [Kind in Formula['kind']]: Filler<Kind> } = {
  number({ low, halfSpan, median }, column, rows, into) {
    numbersOf(column, rows, into);
    // Were these one expression, the engine would box every number, since `median` is boxed.
    for (let i = 0; i < into.length; i++) {
      if (Number.isNaN(into[i])) into[i] = median;
      else into[i] = scale(into[i], low, halfSpan);
    }
  },
  soft({ centre, spread }, column, rows, into) {
    numbersOf(column, rows, into);
    for (let i = 0; i < into.length; i++)
      into[i] = Number.isNaN(into[i]) ? 0 : soften((into[i] / 2 - centre) / spread);
  },
  missing(_, column, rows, into) {
    numbersOf(column, rows, into);
    for (let i = 0; i < into.length; i++) into[i] = Number.isNaN(into[i]) ? 1 : 0;
  },
  lookup({ values }, column, rows, into) {
    const { codes } = column as CategoryColumn;
    for (let i = 0; i < rows.length; i++) into[i] = values[codes[rows[i]] + 1];
  },
  level({ code, offset }, column, rows, into) {
    const { codes } = column as CategoryColumn;
    for (let i = 0; i < rows.length; i++) into[i] = oneIfEqual(codes[rows[i]], code) - offset;
  },
};

/** Writes an output's values for some rows of its source column. */
export function fill(output: Output, column: Column, rows: Int32Array, into: Float64Array): void {
  (FILLERS[output.kind] as Filler<Formula['kind']>)(output, column, rows, into);
  if (!output.standard) return;
  const { centre, deviation } = output.standard;
  for (let i = 0; i < into.length; i++) into[i] = (into[i] - centre) / deviation;
}

export function nameOf(output: Output, sourceName: string): string {
  if (output.kind === 'level' && output.level !== null) return `${sourceName} = ${output.level}`;
  return output.kind === 'level' || output.kind === 'missing' ? `${sourceName} is missing` : sourceName;
}
