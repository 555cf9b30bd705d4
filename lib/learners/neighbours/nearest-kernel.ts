import code from '@/lib/generated/kernels/nearest';
import { loadKernel } from '@/lib/kernels/load';

export const kernel = loadKernel<{
  startLists(neighbours: number, distances: number, k: number, queries: number): void;
  search(
    width: number,
    rows: number,
    queries: number,
    k: number,
    tableSize: number,
    ...pointers: number[]
  ): void;
  narrowBlock(cells: number, slots: number, columns: number, strips: number, norms: number): void;
  multiplyBlock(strips: number, rowSlots: number, queries: number, columns: number, products: number): void;
  listDoubts(
    rows: number,
    rowSlots: number,
    queries: number,
    k: number,
    measured: boolean,
    ...pointers: number[]
  ): number;
  addGaps(cells: number, stride: number, columns: number, pairs: number, count: number, gaps: number): void;
  offerPairs(firstQuery: number, pairs: number, count: number, gaps: number): void;
  packColumn(values: number, count: number, column: number, words: number): number;
  searchBits(
    width: number,
    stride: number,
    rows: number,
    queries: number,
    k: number,
    tableSize: number,
    ...pointers: number[]
  ): void;
}>(code);

/** For each test row, `length` training rows, nearest first, and their squared distances. Valid until the next search. */
export interface Nearest {
  readonly length: number;
  readonly neighbours: Int32Array;
  readonly distances: Float64Array;
}

export function listLayout(queries: number, k: number) {
  return {
    neighbours: [Int32Array, queries * k, 'uncleared'],
    distances: [Float64Array, queries * k, 'uncleared'],
  } as const;
}

/** The lists, and a hash table of the training rows that stays at most half full. */
export function searchLayout(rows: number, queries: number, k: number) {
  return {
    ...listLayout(queries, k),
    hashes: [BigUint64Array, rows],
    table: [BigUint64Array, 2 ** Math.ceil(Math.log2(2 * rows))],
    order: [Int32Array, rows, 'uncleared'],
  } as const;
}
