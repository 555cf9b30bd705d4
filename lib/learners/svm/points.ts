// How rows become the f32 points of the SVM's kernel.
import code from '@/lib/generated/kernels/svm';
import { TILE_ROWS } from '@/lib/kernels/assembly/layouts/tiles';
import { loadKernel, roundUp, type Arrays } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';

interface Exports {
  summarise(values: number, count: number, into: number): void;
  placeColumn(
    values: number,
    centre: number,
    scale: number,
    rowOf: number,
    slots: number,
    tileBytes: number,
    into: number,
  ): void;
  fillMatrix(slots: number, into: number): void;
  useKernel(columns: number, radial: boolean, scratch: number): void;
  storeNorms(tiles: number, slots: number): void;
  useCache(tiles: number, storage: number, values: number, ledger: number, mostSlots: number): void;
  choosePair(start: number, size: number, otherStart: number, otherSize: number): void;
  reset(firstRows: number, secondRows: number, penalty: number, weights: number, scratch: number): void;
  optimise(steps: number): number;
  intercept(): number;
  sumKernels(
    queries: number,
    query: number,
    tiles: number,
    slots: number,
    starts: number,
    classes: number,
    table: number,
    row: number,
    out: number,
  ): void;
}

export const kernel = loadKernel<Exports>(code);

/** Moving every point alike changes no decision. Points near 0 lose less to rounding, and zeros cost nothing. */
export interface Placement {
  readonly radial: boolean;
  readonly centres: Float64Array;
  readonly scale: number;
}

/** The RBF kernel's gamma is scikit-learn's "scale": one over the columns times the variance of all cells. */
export function placementOf({ rows, columns }: Matrix, radial: boolean): Placement {
  const { run, values, summaries } = kernel.open({
    values: [Float64Array, rows, 'uncleared'],
    summaries: [Float64Array, 3 * columns.length, 'uncleared'],
  });
  const [valuesAt, summariesAt] = [values.byteOffset, summaries.byteOffset];
  const centres = new Float64Array(columns.length);
  let overall = 0;
  for (let j = 0; j < columns.length; j++) {
    values.set(columns[j]);
    run.summarise(valuesAt, rows, summariesAt + 24 * j);
    overall += summaries[3 * j];
    centres[j] = summaries[3 * j + 2];
  }
  overall /= columns.length;
  let spread = 0;
  for (let at = 0; at < summaries.length; at += 3)
    spread = spread + summaries[at + 1] / rows + (summaries[at] - overall) ** 2;
  const gamma = spread > 1e-20 ? 1 / spread : 1;
  return {
    radial,
    centres,
    scale: radial ? Math.sqrt(2 * gamma * Math.LOG2E) : 1,
  };
}

export function tiledLength(slots: number, { centres }: Placement): number {
  return roundUp(slots, TILE_ROWS) * (centres.length + 1);
}

/** What `placePoints` needs, for at most this many slots. */
export function placingLayout(slots: number) {
  return {
    column: [Float64Array, slots + 1, 'uncleared'],
    slotRows: [Int32Array, roundUp(slots, TILE_ROWS), 'uncleared'],
  } as const;
}

/** Writes the row of each slot into its tile, with its norm. A row of -1 leaves zeros. */
export function placePoints(
  { run, column, slotRows }: Arrays<ReturnType<typeof placingLayout>> & { run: Exports },
  columns: readonly Float64Array[],
  rowOf: Int32Array,
  { centres, scale }: Placement,
  tiles: Float32Array,
): void {
  const tileBytes = 4 * (columns.length + 1) * TILE_ROWS;
  const [valuesAt, rowsAt, tilesAt] = [column.byteOffset + 8, slotRows.byteOffset, tiles.byteOffset];
  slotRows.fill(-1).set(rowOf);
  for (let j = 0; j < columns.length; j++) {
    column.set(columns[j], 1);
    run.placeColumn(
      valuesAt,
      centres[j],
      scale,
      rowsAt,
      rowOf.length,
      tileBytes,
      tilesAt + 4 * (j + 1) * TILE_ROWS,
    );
  }
  run.storeNorms(tilesAt, roundUp(rowOf.length, TILE_ROWS));
}
