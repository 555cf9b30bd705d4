import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom } from '@/lib/core/random';
import { argMax } from '@/lib/core/statistics';
import type { TableFile } from '../support/reference';

export interface TableShape {
  rows: number;
  columns: number;
  classes: number;
}

/** A table with a fold for each row; -1 leaves the row out. */
export interface Workload {
  table: TableFile;
  folds: number[];
}

const NOMINAL_EVERY = 5;
const GAPPY_EVERY = 4;
const MISSING_SHARE = 0.05;
const INFORMATIVE_COLUMNS = 12;
const LEVELS = ['north', 'south', 'east', 'west', 'centre', 'coast'];

/**
 * Writes a CSV in which every fifth column is nominal and every fourth has missing cells. The class depends on the
 * first twelve columns, on a product of two, and on noise.
 */
export function generateTable(
  folder: string,
  { rows, columns, classes }: TableShape,
  seed: number,
): TableFile {
  const id = `${rows}x${columns}`;
  const random = createRandom(seed, 'table', id);
  const informative = Math.min(columns, INFORMATIVE_COLUMNS);
  const weights = Array.from({ length: classes }, () =>
    Array.from({ length: informative + 1 }, random.normal),
  );
  const file = join(folder, `${id}.csv`);
  const handle = openSync(file, 'w');
  let text = `${Array.from({ length: columns }, (_, j) => `x${j + 1}`)},class\n`;
  const values = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    for (let j = 0; j < columns; j++) {
      const value = (values[j] = 2 * (random.fraction() + random.fraction() + random.fraction()) - 3);
      if (j % GAPPY_EVERY === GAPPY_EVERY - 1 && random.fraction() < MISSING_SHARE) text += ',';
      else if (j % NOMINAL_EVERY === NOMINAL_EVERY - 1) text += `${LEVELS[Math.floor(value + 3)]},`;
      else text += `${Math.round(50_000 + 10_000 * value) / 1000},`;
    }
    const votes = weights.map((own) => {
      let vote = own[informative] * values[0] * values[1] + random.normal();
      for (let j = 0; j < informative; j++) vote += own[j] * values[j];
      return vote;
    });
    text += `kind${argMax(votes) + 1}\n`;
    if (text.length < 1 << 16 && row < rows - 1) continue;
    writeSync(handle, text);
    text = '';
  }
  closeSync(handle);
  return { id, file, format: 'csv', target: 'class', ignore: [], missing: [] };
}

/** The rows are in random order, so dealing them out gives fair folds. */
export function generateWorkload(folder: string, shape: TableShape, seed: number): Workload {
  const folds = Array.from({ length: shape.rows }, (_, row) => row % 5);
  return { table: generateTable(folder, shape, seed), folds };
}
