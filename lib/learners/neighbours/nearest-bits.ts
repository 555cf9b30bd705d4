// The neighbour search for wide tables of indicators, such as one-hot columns or the presence of words.
import { roundUp } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';
import { kernel, tableSizeFor, type NeighbourVisitor } from './nearest-kernel';

const WORD_BITS = 64;
/** With fewer columns the general search, which passes over many rows unseen, is as quick. */
const LEAST_COLUMNS = 48;

/** As `visitNearest`, if the table is wide and every cell is 0 or 1. Otherwise it visits none and returns false. */
export function visitNearestByBits(
  training: Matrix,
  test: Matrix,
  k: number,
  visit: NeighbourVisitor,
): boolean {
  const columnCount = training.columns.length;
  if (columnCount < LEAST_COLUMNS) return false;
  const width = roundUp(columnCount / WORD_BITS, 2);
  // The test rows follow the training rows.
  const total = training.rows + test.rows;
  const tableSize = tableSizeFor(training.rows);
  const { run, values, words, rows, table, order, neighbours, distances } = kernel.open({
    values: [Float64Array, total],
    words: [BigUint64Array, total],
    rows: [BigUint64Array, total * width],
    table: [Int32Array, 3 * tableSize],
    order: [Int32Array, training.rows],
    neighbours: [Int32Array, k],
    distances: [Float64Array, k],
  });
  for (let j = 0; j < columnCount; j++) {
    values.set(training.columns[j]);
    values.set(test.columns[j], training.rows);
    if (!run.packColumn(values.byteOffset, total, j % WORD_BITS, words.byteOffset)) return false;
    if ((j + 1) % WORD_BITS === 0 || j + 1 === columnCount)
      run.placeWords(words.byteOffset, total, rows.byteOffset, width, Math.floor(j / WORD_BITS));
  }
  const count = run.listCandidates(
    rows.byteOffset,
    training.rows,
    width,
    k,
    table.byteOffset,
    tableSize,
    order.byteOffset,
  );
  for (let row = 0; row < test.rows; row++) {
    run.searchBits(
      rows.byteOffset,
      width,
      order.byteOffset,
      count,
      training.rows + row,
      k,
      neighbours.byteOffset,
      distances.byteOffset,
    );
    visit(row, neighbours, distances, 0);
  }
  return true;
}
