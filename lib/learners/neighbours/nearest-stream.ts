// The neighbour search for few rows on either side, where an index of the training rows would cost more than it saves.
import { BLOCK_COLUMNS } from '@/lib/kernels/assembly/layouts/nearest';
import { roundUp } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';
import { placeColumns } from '../placing';
import { pointers } from '../splitting/code-space';
import { kernel, listLayout, type Nearest } from './nearest-kernel';

/** Putting a cell on the grid takes about as long as the grid saves on this many products. */
const PRODUCTS_A_CELL = 100;

export function suitsStream({ rows, columns }: Matrix, test: Matrix): boolean {
  return rows * test.rows <= (rows + test.rows) * Math.min(PRODUCTS_A_CELL, columns.length / 2);
}

/** As `findNearest`. The columns pass through the kernel a block at a time: once, and again if pairs need measuring. */
export function findNearestByStream(training: Matrix, test: Matrix, k: number, measured: boolean): Nearest {
  const columnCount = training.columns.length;
  const rowSlots = roundUp(training.rows, 8);
  const slots = rowSlots + roundUp(test.rows, 4);
  const mostPairs = training.rows * test.rows;
  const { run, cells, strips, norms, products, pairs, gaps, neighbours, distances } = kernel.open({
    ...listLayout(test.rows, k),
    cells: [Float64Array, slots * Math.min(BLOCK_COLUMNS, roundUp(columnCount, 4))],
    strips: [Float32Array, slots * BLOCK_COLUMNS, 'uncleared'],
    norms: [Float64Array, slots],
    products: [Float64Array, rowSlots * (slots - rowSlots)],
    pairs: [Int32Array, 2 * mostPairs, 'uncleared'],
    gaps: [Float64Array, mostPairs, 'uncleared'],
  });
  const [cellsAt, stripsAt, normsAt, productsAt, pairsAt, gapsAt] = pointers(
    cells,
    strips,
    norms,
    products,
    pairs,
    gaps,
  );

  function stream(take: (columns: number) => void): void {
    for (let first = 0; first < columnCount; first += BLOCK_COLUMNS) {
      const end = Math.min(first + BLOCK_COLUMNS, columnCount);
      placeColumns(training.columns.slice(first, end), cells, 0, slots);
      placeColumns(test.columns.slice(first, end), cells, rowSlots, slots);
      cells.fill(0, (end - first) * slots);
      take(end - first);
    }
  }

  stream((columns) => {
    run.narrowBlock(cellsAt, slots, columns, stripsAt, normsAt);
    run.multiplyBlock(stripsAt, rowSlots, test.rows, columns, productsAt);
  });
  run.startLists(neighbours.byteOffset, distances.byteOffset, k, test.rows);
  const count = run.listDoubts(training.rows, rowSlots, test.rows, k, measured, normsAt, productsAt, pairsAt);
  if (count > 0) {
    gaps.fill(0, 0, count);
    stream((columns) => run.addGaps(cellsAt, 8 * slots, columns, pairsAt, count, gapsAt));
    run.offerPairs(rowSlots, pairsAt, count, gapsAt);
  }
  return { length: k, neighbours, distances };
}
