// A dataset's training and test rows: the reference's last two folds test, and up to 10,000 other rows train.
import { allRows, gatherInts } from '@/lib/table/rows';
import { isNumberColumn, type Column, type Problem } from '@/lib/table/types';
import { toCsv } from '@/lib/table/write-csv';
import { readProblem, readReference, type Entry } from '../support/reference';

const MOST_TRAINING_ROWS = 10_000;
const FIRST_TEST_FOLD = 3;
export const TARGET = 'y';

export async function splitOf(entry: Entry) {
  const problem = await readProblem(entry);
  const { folds } = readReference(entry.id);
  const others = allRows(problem.rows).filter((row) => folds[row] < FIRST_TEST_FOLD);
  const size = Math.min(others.length, MOST_TRAINING_ROWS);
  const evenly = allRows(size).map((i) => Math.floor((i * (others.length - 1)) / (size - 1)));
  const test = allRows(problem.rows).filter((row) => folds[row] >= FIRST_TEST_FOLD);
  return { problem, train: gatherInts(others, evenly), test };
}

function cellOf(column: Column, row: number): number | string {
  if (isNumberColumn(column)) return Number.isNaN(column.values[row]) ? '' : column.values[row];
  return column.codes[row] < 0 ? '' : `v${column.codes[row]}`;
}

/** Columns a0, a1, … and levels v0, v1, …, so that no name or spelling gives a hint. Classes are their numbers. */
export function codedCsv({ predictors, labels }: Problem, rows: Int32Array, labelled: boolean): string {
  const head = [...predictors.map((_, j) => `a${j}`), ...(labelled ? [TARGET] : [])];
  const body = Array.from(rows, (row) => [
    ...predictors.map((column) => cellOf(column, row)),
    ...(labelled ? [labels[row]] : []),
  ]);
  return toCsv([head, ...body]);
}
