// Facts about a column's values, found without sorting it.
import { memoByIdentity } from '@/lib/core/memo';
import { extentOf } from '@/lib/table/select';
import { isNumberColumn, type Column } from '@/lib/table/types';

/** Equal values share a code, counted from 0 in order of appearance; -1 is a missing cell. */
export interface Coding {
  codes: Int32Array;
  count: number;
}

/** The two halves of each double's bits. */
export function bitsOf(values: Float64Array): Int32Array {
  return new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
}

/** MurmurHash3's final mix. */
export function scramble(word: number): number {
  let hash = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** By open addressing, which is ten times as fast as a Map on a million doubles. */
export function codeNumbers(values: Float64Array): Coding {
  const bits = bitsOf(values);
  const mask = 2 ** Math.ceil(Math.log2(2 * values.length + 2)) - 1;
  const firstRowAfter = new Int32Array(mask + 1);
  const codes = new Int32Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) {
      codes[row] = -1;
      continue;
    }
    let slot = value === 0 ? 0 : scramble(bits[2 * row] ^ scramble(bits[2 * row + 1])) & mask;
    while (firstRowAfter[slot] > 0 && values[firstRowAfter[slot] - 1] !== value) slot = (slot + 1) & mask;
    if (firstRowAfter[slot] > 0) codes[row] = codes[firstRowAfter[slot] - 1];
    else {
      firstRowAfter[slot] = row + 1;
      codes[row] = count++;
    }
  }
  return { codes, count };
}

/** Renumbers codes below `limit` so that every code occurs. */
export function compactCodes(sparse: Int32Array, limit: number): Coding {
  const renamed = new Int32Array(limit).fill(-1);
  const codes = new Int32Array(sparse.length);
  let count = 0;
  for (let row = 0; row < sparse.length; row++) {
    const code = sparse[row];
    if (code >= 0 && renamed[code] < 0) renamed[code] = count++;
    codes[row] = code < 0 ? -1 : renamed[code];
  }
  return { codes, count };
}

export function codeColumn(column: Column): Coding {
  return isNumberColumn(column)
    ? codeNumbers(column.values)
    : compactCodes(column.codes, column.levels.length);
}

/** The rows with each code. */
export function countCodes({ codes, count }: Coding): Int32Array {
  const sizes = new Int32Array(count);
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) sizes[codes[row]]++;
  return sizes;
}

export const distinctCount = memoByIdentity((column: Column) => codeColumn(column).count);

/** The cells as numbers that are equal when the cells are. */
export function cellsOf(column: Column): Float64Array | Int32Array {
  return isNumberColumn(column) ? column.values : column.codes;
}

export function knownCount(column: Column): number {
  return cellsOf(column).length - column.missing;
}

export function isBlank(column: Column, row: number): boolean {
  return isNumberColumn(column) ? Number.isNaN(column.values[row]) : column.codes[row] < 0;
}

/** One value among blanks is not constant: the blanks may mean something. */
export function isConstant(column: Column): boolean {
  const cells = cellsOf(column);
  for (let row = 1; row < cells.length; row++) if (cells[row] !== cells[0]) return false;
  return column.missing === 0;
}

/** The range of a column of whole numbers; null for any other column. */
export const wholeRange = memoByIdentity((column: Column): { low: number; high: number } | null => {
  if (column.type !== 'numeric' || knownCount(column) === 0) return null;
  const { values } = column;
  for (let row = 0; row < values.length; row++) if (values[row] > Math.floor(values[row])) return null;
  return extentOf(values);
});
