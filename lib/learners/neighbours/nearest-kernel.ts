import code from '@/lib/generated/kernels/nearest';
import { loadKernel } from '@/lib/kernels/load';

export const kernel = loadKernel<{
  placeColumns(
    pair: number,
    count: number,
    rows: number,
    width: number,
    column: number,
    lows: number,
    highs: number,
    variances: number,
  ): void;
  listCandidates(
    rows: number,
    count: number,
    width: number,
    k: number,
    table: number,
    size: number,
    into: number,
  ): number;
  index(
    rows: number,
    width: number,
    lows: number,
    highs: number,
    scale: number,
    order: number,
    count: number,
    into: number,
  ): void;
  search(
    queries: number,
    quantised: number,
    key: number,
    start: number,
    floors: number,
    ceilings: number,
    k: number,
    neighbours: number,
    distances: number,
  ): void;
  packColumn(values: number, count: number, column: number, words: number): number;
  placeWords(words: number, count: number, rows: number, width: number, word: number): void;
  searchBits(
    rows: number,
    width: number,
    order: number,
    count: number,
    query: number,
    k: number,
    neighbours: number,
    distances: number,
  ): void;
}>(code);

/** Is given the rows nearest to a test row, nearest first, and their squared distances, from index `start`. */
export type NeighbourVisitor = (
  row: number,
  neighbours: Int32Array,
  distances: Float64Array,
  start: number,
) => void;

/** The slots of `listCandidates`' hash table, which then stays at most half full. */
export function tableSizeFor(rows: number): number {
  return 2 ** Math.ceil(Math.log2(2 * rows));
}
