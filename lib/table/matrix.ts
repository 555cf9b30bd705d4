// A million encoded rows take more memory than their table, so a learner that can do without may take them in pieces.
import { once } from '@/lib/core/memo';
import { allRows, gatherFloats } from './rows';
import type { Matrix } from './types';

/** Each call makes its piece anew. */
export interface Pieces {
  readonly width: number;
  column(index: number): Float64Array;
  /** `places` count the matrix's own rows. */
  take(places: Int32Array): Matrix;
}

/** Its `columns` are made only if they are read. */
export function deferredMatrix(rows: number, pieces: Pieces): Matrix & { pieces: Pieces } {
  const whole = once(() => pieces.take(allRows(rows)).columns);
  return {
    rows,
    pieces,
    get columns() {
      return whole();
    },
  };
}

export function piecesOf(matrix: Matrix & { pieces?: Pieces }): Pieces {
  return (
    matrix.pieces ?? {
      width: matrix.columns.length,
      column: (index) => matrix.columns[index],
      take: (places) => ({
        rows: places.length,
        columns: matrix.columns.map((values) => gatherFloats(values, places)),
      }),
    }
  );
}

/** `count` of `rows` places, evenly spread. */
export function spreadPlaces(rows: number, count: number): Int32Array {
  return allRows(count).map((i) => Math.floor((i * rows) / count));
}
