// What is kept of a training column, to compare new rows with.
import { isNumberColumn, type Column } from '@/lib/table/types';

/** The shares of the values that lie below each of a profile's `quantiles` and `sizes`. */
export const SHARES = [0, 0.05, 0.5, 0.95, 1];

export interface Profile {
  /** Rows without a value. */
  blank: number;
  /** Levels that only one row has, which tell how often to expect an unseen one (Good 1953). */
  loneLevels?: number;
  /** The least value, the 5th, 50th and 95th percentiles, and the greatest. */
  quantiles?: number[];
  /** The same of the absolute values other than 0, which are what a change of unit moves, and their count. */
  sizes?: { count: number; quantiles: number[] };
}

/** Values that occur, never ones between them: interpolation can overflow, and would blur ties. */
export function quantilesOf(values: Float64Array): number[] {
  const sorted = values.toSorted();
  return SHARES.map((share) => sorted[Math.round(share * (sorted.length - 1))]);
}

export function sizesOf(values: Float64Array): Float64Array {
  const sizes = new Float64Array(values.length);
  let count = 0;
  for (const value of values) if (Math.abs(value) > 0) sizes[count++] = Math.abs(value);
  return sizes.subarray(0, count);
}

export function profileOf(column: Column): Profile {
  const blank = column.missing;
  if (column.type === 'text') return { blank };
  if (!isNumberColumn(column)) {
    const counts = new Int32Array(column.levels.length);
    for (const code of column.codes) if (code >= 0) counts[code]++;
    return { blank, loneLevels: counts.filter((count) => count === 1).length };
  }
  const known = blank > 0 ? column.values.filter((value) => !Number.isNaN(value)) : column.values;
  if (known.length === 0) return { blank };
  const sizes = column.type === 'date' ? new Float64Array(0) : sizesOf(known);
  return {
    blank,
    quantiles: quantilesOf(known),
    sizes: sizes.length > 0 ? { count: sizes.length, quantiles: quantilesOf(sizes) } : undefined,
  };
}
