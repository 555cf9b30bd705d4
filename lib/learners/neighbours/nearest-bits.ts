// The neighbour search for wide tables of indicators, such as one-hot columns or the presence of words.
import { roundUp } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';
import { pointers } from '../splitting/code-space';
import { kernel, searchLayout, type Nearest } from './nearest-kernel';

const WORD_BITS = 64;
/** With fewer columns the general search, which passes over many rows unseen, is as quick. */
const LEAST_COLUMNS = 48;

/** As `findNearest`, if the table is wide and every cell is 0 or 1. Otherwise null. */
export function findNearestByBits(training: Matrix, test: Matrix, k: number): Nearest | null {
  const columnCount = training.columns.length;
  if (columnCount < LEAST_COLUMNS) return null;
  const width = roundUp(columnCount / WORD_BITS, 2);
  // The test rows follow the training rows.
  const total = roundUp(training.rows + test.rows, 2);
  const { run, values, words, rows, hashes, table, order, neighbours, distances } = kernel.open({
    ...searchLayout(training.rows, test.rows, k),
    values: [Float64Array, total],
    words: [BigUint64Array, total * width],
    rows: [BigUint64Array, total * width, 'uncleared'],
  });
  for (let j = 0; j < columnCount; j++) {
    values.set(training.columns[j]);
    values.set(test.columns[j], training.rows);
    const word = words.byteOffset + 8 * total * Math.floor(j / WORD_BITS);
    if (!run.packColumn(values.byteOffset, total, j % WORD_BITS, word)) return null;
  }
  run.startLists(neighbours.byteOffset, distances.byteOffset, k, test.rows);
  run.searchBits(
    width,
    8 * total,
    training.rows,
    test.rows,
    k,
    table.length,
    ...pointers(words, hashes, table, order, rows),
  );
  return { length: k, neighbours, distances };
}
