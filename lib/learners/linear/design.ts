// The matrix that the linear models are fitted on, in the kernel's memory.
import { roundUp, type Arrays, type Layout } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';
import { kernel, type LinearKernel } from './kernel';
import { listCells, sparseLayout, type Sparsity } from './sparse-cells';

const MOST_BLOCK_ROWS = 200;

export interface DesignShape {
  /** The columns, then one of ones for the intercept, then zeros. */
  width: number;
  /** The rows in one block. */
  height: number;
  /** The rows in all blocks. Those past the real ones are zeros. */
  slots: number;
}

export interface Hyperplane {
  weights: Float64Array;
  intercept: number;
}

export type Design<L extends Layout> = DesignShape & {
  run: LinearKernel;
  arrays: Arrays<L>;
  /** The hyperplane, in the matrix's own columns, of `width` coefficients. */
  hyperplaneOf(coefficients: Float64Array): Hyperplane;
};

function shapeOf(rows: number, columns: number) {
  const blocks = Math.ceil(rows / MOST_BLOCK_ROWS);
  const height = roundUp(rows / blocks, 4);
  return { width: roundUp(columns + 1, 4), height, blocks, slots: blocks * height };
}

/** Opens the kernel with a solver's arrays and the design's own. */
function openWith<const L extends Layout, const Own extends Layout>(solver: L, own: Own) {
  return kernel.open({ ...solver, ...own }) as Arrays<L> & Arrays<Own> & { run: LinearKernel };
}

function uncentre(centres: number[], coefficients: Float64Array): Hyperplane {
  return {
    weights: coefficients.slice(0, centres.length),
    intercept: centres.reduce(
      (rest, centre, j) => rest - centre * coefficients[j],
      coefficients[centres.length],
    ),
  };
}

/**
 * Lays out `rows` of the matrix, with the arrays that a solver asks for. Columns are centred: the intercept is not
 * penalised, so the model is the same, and the problem is far better conditioned.
 */
export function openDesign<const L extends Layout>(
  { columns, rows: length }: Matrix,
  rows: Int32Array,
  layoutFor: (shape: DesignShape) => L,
): Design<L> {
  const shape = shapeOf(rows.length, columns.length);
  const { width, height, blocks, slots } = shape;
  const arrays = openWith(layoutFor(shape), {
    cells: [Float64Array, slots * width, 'uncleared'],
    oneColumn: [Float64Array, length, 'uncleared'],
    listed: [Int32Array, rows.length, 'uncleared'],
    oneBlock: [Float64Array, height * width, 'uncleared'],
  });
  const { run, cells, oneBlock, oneColumn, listed } = arrays;
  run.useDesign(cells.byteOffset, blocks, height, width, oneBlock.byteOffset);

  listed.set(rows);
  const [valuesAt, rowsAt] = [oneColumn.byteOffset, listed.byteOffset];
  const centres = columns.map((values, j) => {
    oneColumn.set(values);
    return run.placeColumn(j, valuesAt, rowsAt, rows.length, true);
  });
  for (let j = columns.length; j < width; j++) {
    oneColumn.fill(Number(j === columns.length));
    run.placeColumn(j, valuesAt, rowsAt, rows.length, false);
  }
  return { ...shape, run, arrays, hyperplaneOf: (coefficients) => uncentre(centres, coefficients) };
}

/** The design of all rows, kept as lists of cells. Of the products with it, only `logLoss` without curvatures works. */
export function openSparseDesign<const L extends Layout>(
  input: Matrix,
  sparsity: Sparsity,
  layoutFor: (shape: DesignShape) => L,
): Design<L> {
  const shape = shapeOf(input.rows, input.columns.length);
  const { width, height, blocks } = shape;
  const arrays = openWith(layoutFor(shape), {
    ...sparseLayout(sparsity.cells, blocks * width, width, height),
    byRow: [Float64Array, 12 * height],
  });
  const { run, listStarts, cellRows, excesses, bases, byRow } = arrays;
  run.useDesign(0, blocks, height, width, 0);
  run.useSparse(
    listStarts.byteOffset,
    cellRows.byteOffset,
    excesses.byteOffset,
    bases.byteOffset,
    width,
    byRow.byteOffset,
  );
  const centres = listCells(input, sparsity, height, arrays);
  return { ...shape, run, arrays, hyperplaneOf: (coefficients) => uncentre(centres, coefficients) };
}

/** Each row's signed distance from the hyperplane, in units of its weights. */
export function marginsOf({ weights, intercept }: Hyperplane, { rows, columns }: Matrix): Float64Array {
  const margins = new Float64Array(rows).fill(intercept);
  let j = 0;
  // Four columns to a pass, added in their order.
  for (; j + 4 <= columns.length; j += 4) {
    const [a, b, c, d] = [columns[j], columns[j + 1], columns[j + 2], columns[j + 3]];
    const [u, v, w, x] = [weights[j], weights[j + 1], weights[j + 2], weights[j + 3]];
    for (let row = 0; row < rows; row++)
      margins[row] = margins[row] + u * a[row] + v * b[row] + w * c[row] + x * d[row];
  }
  for (; j < columns.length; j++) {
    const values = columns[j];
    const weight = weights[j];
    for (let row = 0; row < rows; row++) margins[row] += weight * values[row];
  }
  return margins;
}
