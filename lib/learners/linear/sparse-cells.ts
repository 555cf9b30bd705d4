// The cells of a matrix that are above their column's least value, listed block by block and then column by column.
import type { Arrays } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';

export interface Sparsity {
  cells: number;
  lows: Float64Array;
}

/** Null as soon as more than `mostShare` of the cells would be listed. */
export function measureSparsity({ rows, columns }: Matrix, mostShare: number): Sparsity | null {
  const lows = new Float64Array(columns.length);
  let cells = 0;
  for (let j = 0; j < columns.length; j++) {
    const values = columns[j];
    let low = Infinity;
    for (let row = 0; row < rows; row++) if (values[row] < low) low = values[row];
    for (let row = 0; row < rows; row++) cells += Number(values[row] > low);
    lows[j] = low;
    if (cells > mostShare * rows * columns.length) return null;
  }
  return { cells, lows };
}

export function sparseLayout(cells: number, lists: number, width: number) {
  return {
    listStarts: [Int32Array, lists + 1],
    cellRows: [Int32Array, cells + 1, 'uncleared'],
    excesses: [Float64Array, cells + 1, 'uncleared'],
    bases: [Float64Array, width],
  } as const;
}

/** Fills the lists so that the columns are centred and followed by a column of ones. Returns the columns' means. */
export function listCells(
  { rows, columns }: Matrix,
  { lows }: Sparsity,
  height: number,
  { listStarts, cellRows, excesses, bases }: Arrays<ReturnType<typeof sparseLayout>>,
): number[] {
  let count = 0;
  for (let first = 0, list = 0; first < rows; first += height) {
    const end = Math.min(first + height, rows);
    for (let j = 0; j < bases.length; j++) {
      if (j < columns.length) {
        const values = columns[j];
        const low = lows[j];
        // Every cell is written and only some are kept, which spares a branch that cannot be predicted.
        for (let row = first; row < end; row++) {
          cellRows[count] = row - first;
          excesses[count] = values[row] - low;
          count += Number(values[row] > low);
        }
        for (let cell = listStarts[list]; cell < count; cell++) bases[j] -= excesses[cell] / rows;
      }
      listStarts[++list] = count;
    }
  }
  bases[columns.length] = 1;
  return Array.from(lows, (low, j) => low - bases[j]);
}
