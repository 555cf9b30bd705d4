// The cells of a matrix that are above their column's least value, listed block by block and then column by column.
import type { Arrays } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';
import { kernel, type LinearKernel } from './kernel';

export interface Sparsity {
  cells: number;
  lows: Float64Array;
}

/** Null as soon as more than `mostShare` of the cells would be listed. */
export function measureSparsity({ rows, columns }: Matrix, mostShare: number): Sparsity | null {
  const lows = new Float64Array(columns.length);
  const { run, values, places, excesses } = kernel.open({
    values: [Float64Array, rows, 'uncleared'],
    places: [Int32Array, rows + 1, 'uncleared'],
    excesses: [Float64Array, rows + 1, 'uncleared'],
  });
  let cells = 0;
  for (let j = 0; j < columns.length; j++) {
    values.set(columns[j]);
    lows[j] = run.leastOf(values.byteOffset, rows);
    cells += run.listAbove(values.byteOffset, rows, lows[j], places.byteOffset, excesses.byteOffset);
    if (cells > mostShare * rows * columns.length) return null;
  }
  return { cells, lows };
}

export function sparseLayout(cells: number, lists: number, width: number, height: number) {
  return {
    listStarts: [Int32Array, lists + 1],
    cellRows: [Int32Array, cells + 1, 'uncleared'],
    excesses: [Float64Array, cells + 1, 'uncleared'],
    piece: [Float64Array, height, 'uncleared'],
    bases: [Float64Array, width],
  } as const;
}

/** Fills the lists so that the columns are centred and followed by a column of ones. Returns the columns' means. */
export function listCells(
  { rows, columns }: Matrix,
  { lows }: Sparsity,
  height: number,
  {
    run,
    listStarts,
    cellRows,
    excesses,
    piece,
    bases,
  }: Arrays<ReturnType<typeof sparseLayout>> & { run: LinearKernel },
): number[] {
  const [pieceAt, rowsAt, excessesAt] = [piece.byteOffset, cellRows.byteOffset, excesses.byteOffset];
  let count = 0;
  for (let first = 0, list = 0; first < rows; first += height) {
    const end = Math.min(first + height, rows);
    for (let j = 0; j < bases.length; j++) {
      if (j < columns.length) {
        piece.set(columns[j].subarray(first, end));
        count += run.listAbove(pieceAt, end - first, lows[j], rowsAt + 4 * count, excessesAt + 8 * count);
        let base = bases[j];
        for (let cell = listStarts[list]; cell < count; cell++) base -= excesses[cell] / rows;
        bases[j] = base;
      }
      listStarts[++list] = count;
    }
  }
  bases[columns.length] = 1;
  return Array.from(lows, (low, j) => low - bases[j]);
}
