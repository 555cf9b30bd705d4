// How rows become the f32 points of the SVM's kernel.
import code from '@/lib/generated/kernels/svm';
import { TILE_BITS, TILE_ROWS } from '@/lib/kernels/assembly/layouts/tiles';
import { loadKernel, roundUp } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';

export const kernel = loadKernel<{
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
}>(code);

/** Moving every point alike changes no decision. Points near 0 lose less to rounding, and zeros cost nothing. */
export interface Placement {
  readonly radial: boolean;
  readonly centres: Float64Array;
  readonly scale: number;
}

/** The mean, the sum of squares about it, and the value in most of the cells if there is one (Boyer and Moore). */
function summarise(values: Float64Array) {
  let sum = 0;
  let leader = 0;
  for (let row = 0, lead = 0; row < values.length; row++) {
    sum += values[row];
    if (lead === 0) leader = values[row];
    lead += 2 * Number(values[row] === leader) - 1;
  }
  const mean = sum / values.length;
  let squares = 0;
  let followers = 0;
  for (let row = 0; row < values.length; row++) {
    squares += (values[row] - mean) * (values[row] - mean);
    followers += Number(values[row] === leader);
  }
  return { mean, squares, centre: 2 * followers >= values.length ? leader : mean };
}

/** The RBF kernel's gamma is scikit-learn's "scale": one over the columns times the variance of all cells. */
export function placementOf({ rows, columns }: Matrix, radial: boolean): Placement {
  const summaries = columns.map(summarise);
  const overall = summaries.reduce((sum, { mean }) => sum + mean, 0) / columns.length;
  const spread = summaries.reduce(
    (sum, { mean, squares }) => sum + squares / rows + (mean - overall) ** 2,
    0,
  );
  const gamma = spread > 1e-20 ? 1 / spread : 1;
  return {
    radial,
    centres: Float64Array.from(summaries, ({ centre }) => centre),
    scale: radial ? Math.sqrt(2 * gamma * Math.LOG2E) : 1,
  };
}

export function tiledLength(slots: number, { centres }: Placement): number {
  return roundUp(slots, TILE_ROWS) * (centres.length + 1);
}

/** Writes the row of each slot into its tile, leaving room for the norms. A row of -1 leaves its slot alone. */
export function placePoints(
  { columns }: Matrix,
  rowOf: Int32Array,
  { centres, scale }: Placement,
  tiles: Float32Array,
): void {
  const tileLength = (columns.length + 1) * TILE_ROWS;
  for (let j = 0; j < columns.length; j++) {
    const values = columns[j];
    const centre = centres[j];
    for (let slot = 0; slot < rowOf.length; slot++) {
      if (rowOf[slot] < 0) continue;
      tiles[(slot >> TILE_BITS) * tileLength + (j + 1) * TILE_ROWS + (slot & (TILE_ROWS - 1))] =
        (values[rowOf[slot]] - centre) * scale;
    }
  }
}
