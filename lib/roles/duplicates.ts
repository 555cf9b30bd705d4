// Rows that are copies of one another, as opposed to rows that happen to be alike.
import { argMax, sum } from '@/lib/core/statistics';
import { allRows, countClasses, takeColumn } from '@/lib/table/rows';
import { isNumberColumn, type Column, type Problem } from '@/lib/table/types';
import { rowsSharing, SAMPLE_ROWS, varietyOf } from './sampling';
import { bitsOf, codeColumn, codeNumbers, compactCodes, countCodes, scramble, type Coding } from './values';

const MANY_COPIES = { share: 0.02, rows: 5 };
const ROWS_FOR_VARIETY = 2000;
const NEAR_SEARCH = { cells: 500_000, fewestColumns: 3 };

/** Two 32-bit sums for each row, one term a cell, so that a column can be taken out again. */
type RowHashes = Int32Array;

function addColumn(hashes: RowHashes, column: Column, index: number, sign: 1 | -1): void {
  const salt = scramble(index + 1);
  const add = (row: number, low: number, high: number) => {
    const first = scramble(scramble(high ^ salt) + low);
    hashes[2 * row] += sign * first;
    hashes[2 * row + 1] += sign * scramble(first + high + salt);
  };
  if (!isNumberColumn(column)) {
    for (let row = 0; row < column.codes.length; row++) add(row, column.codes[row], 0);
    return;
  }
  const { values } = column;
  const bits = bitsOf(values);
  for (let row = 0; row < values.length; row++) {
    if (values[row] > 0 || values[row] < 0) add(row, bits[2 * row], bits[2 * row + 1]);
    else add(row, values[row] === 0 ? 0 : 1, 0);
  }
}

export function hashRows(columns: readonly Column[], rows: number): RowHashes {
  const hashes = new Int32Array(2 * rows);
  columns.forEach((column, index) => addColumn(hashes, column, index, 1));
  return hashes;
}

export function codeRows(hashes: RowHashes): Coding {
  const keys = new Float64Array(hashes.length / 2);
  for (let row = 0; row < keys.length; row++)
    keys[row] = hashes[2 * row] * 2 ** 21 + (hashes[2 * row + 1] >>> 11);
  return codeNumbers(keys);
}

/** The chance that two rows agree in a column, from evenly spaced rows. */
function agreementChance(column: Column, spaced: Int32Array): number {
  const sample = takeColumn(column, spaced);
  const sizes = [...countCodes(codeColumn(sample)), sample.missing];
  return sizes.reduce((chance, size) => chance + (size / spaced.length) ** 2, 0);
}

/** Copies keep their class. Rows that merely look alike differ in it almost as often as any two rows. */
function oftenDisagree({ codes, count }: Coding, { labels, classes, rows }: Problem): boolean {
  const sizes = countClasses(labels, classes.length);
  const chance = 1 - sizes.reduce((squares, size) => squares + size * (size / rows), 0) / rows;
  return countStrayCopies({ codes, count }, labels) > 0.5 * chance * (rows - count);
}

/**
 * Rows that repeat by nature, as with a few nominal columns, would be expected from the columns' own variety, or come
 * with many that differ in just one column. Copies do neither.
 */
function repeatByNature({ predictors, rows }: Problem, hashes: RowHashes, distinctRows: number): boolean {
  const size = Math.min(rows, ROWS_FOR_VARIETY);
  const spaced = Int32Array.from({ length: size }, (_, i) => Math.floor((i * rows) / size));
  const chances = predictors.map((column) => agreementChance(column, spaced));
  const repeats = rows - distinctRows;
  const expected = chances.reduce((pairs, chance) => pairs * chance, (rows * rows) / 2);
  if (expected > 0.1 * repeats) return true;

  const tried = Math.max(NEAR_SEARCH.fewestColumns, Math.floor(NEAR_SEARCH.cells / rows));
  const mostVaried = [...predictors.keys()].sort((a, b) => chances[a] - chances[b]).slice(0, tried);
  const nearRepeats = mostVaried.map((index) => {
    const without = hashes.slice();
    addColumn(without, predictors[index], index, -1);
    return distinctRows - codeRows(without).count;
  });
  return sum(nearRepeats) > 0.5 * repeats;
}

/** Whether a sample of a large table, by whole values of a varied column, has too few copies to be worth a search. */
function plainlyDistinct({ predictors, rows }: Problem): boolean {
  const key =
    rows > 10 * SAMPLE_ROWS &&
    predictors.find((column) => column.missing === 0 && varietyOf(column) > rows / 1000 + 200);
  if (!key) return false;
  const sampled = rowsSharing(key);
  const { count } = codeRows(
    hashRows(
      predictors.map((column) => takeColumn(column, sampled)),
      sampled.length,
    ),
  );
  return sampled.length - count < (MANY_COPIES.share / 10) * sampled.length;
}

/** A code for each row, shared by its copies; null unless there are many. */
export function findCopies(problem: Problem): Coding | null {
  if (plainlyDistinct(problem)) return null;
  const { predictors, rows } = problem;
  const hashes = hashRows(predictors, rows);
  const coding = codeRows(hashes);
  if (!isMany(rows - coding.count, rows) || oftenDisagree(coding, problem)) return null;
  return repeatByNature(problem, hashes, coding.count) ? null : coding;
}

export function isMany(copies: number, rows: number): boolean {
  return copies >= Math.max(MANY_COPIES.rows, MANY_COPIES.share * rows);
}

/** The rows whose first copy lies in another part: a group, a fold or a class. */
export function countStrayCopies(copies: Coding, parts: Int32Array): number {
  const partOf = new Int32Array(copies.count).fill(-1);
  let strays = 0;
  copies.codes.forEach((code, row) => {
    if (partOf[code] < 0) partOf[code] = parts[row];
    else if (partOf[code] !== parts[row]) strays++;
  });
  return strays;
}

/** Disjoint sets of whole numbers below `size`. */
export class Links {
  private readonly parent: Int32Array;

  constructor(size: number) {
    this.parent = allRows(size);
  }

  rootOf(item: number): number {
    const { parent } = this;
    for (; parent[item] !== item; item = parent[item]) parent[item] = parent[parent[item]];
    return item;
  }

  join(a: number, b: number): void {
    this.parent[this.rootOf(a)] = this.rootOf(b);
  }
}

/** Null if most rows are in one group, which leaves too few to split. */
export function splittable(groups: Coding): Int32Array | null {
  const sizes = countCodes(groups);
  return sizes[argMax(sizes)] > groups.codes.length / 2 ? null : groups.codes;
}

/** Joins the groups that share a copy, if they can still be split. */
export function joinGroups(copies: Coding, groups: Int32Array): Int32Array | null {
  const links = new Links(groups.length);
  const groupOf = new Int32Array(copies.count).fill(-1);
  copies.codes.forEach((code, row) => {
    if (groupOf[code] < 0) groupOf[code] = groups[row];
    else links.join(groups[row], groupOf[code]);
  });
  const joined = compactCodes(
    groups.map((group) => links.rootOf(group)),
    groups.length,
  );
  return splittable(joined);
}
