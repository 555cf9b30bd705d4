import type { Random } from '@/lib/core/random';
import { isNumberColumn, type Column, type Problem } from './types';

export function allRows(count: number): Int32Array {
  const rows = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** Each of the rows with the same `chance`. */
export function thinRows(rows: Int32Array, chance: number, random: Random): Int32Array {
  if (chance >= 1) return rows;
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (random.fraction() < chance) kept[count++] = rows[i];
  return kept.subarray(0, count);
}

/** For each code below `count`, the places that hold it, ascending. */
export function placesByCode(codes: Int32Array, count: number): Int32Array[] {
  const sizes = countClasses(codes, count);
  const lists = Array.from(sizes, (size) => new Int32Array(size));
  for (let place = codes.length - 1; place >= 0; place--) lists[codes[place]][--sizes[codes[place]]] = place;
  return lists;
}

export function gatherInts(
  values: Int32Array,
  rows: Int32Array,
  gathered: Int32Array = new Int32Array(rows.length),
): Int32Array {
  for (let i = 0; i < rows.length; i++) gathered[i] = values[rows[i]];
  return gathered;
}

export function gatherFloats(
  values: Float64Array,
  rows: Int32Array,
  gathered: Float64Array = new Float64Array(rows.length),
): Float64Array {
  for (let i = 0; i < rows.length; i++) gathered[i] = values[rows[i]];
  return gathered;
}

export function countClasses(labels: Int32Array, classCount: number): Int32Array {
  const counts = new Int32Array(classCount);
  for (let i = 0; i < labels.length; i++) counts[labels[i]]++;
  return counts;
}

/** A copy of a column that holds only `rows`. Levels stay as they are. */
export function takeColumn(column: Column, rows: Int32Array): Column {
  const { name } = column;
  let missing = 0;
  if (isNumberColumn(column)) {
    const values = gatherFloats(column.values, rows);
    for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) missing++;
    return { ...column, values, missing };
  }
  const codes = gatherInts(column.codes, rows);
  for (let i = 0; i < codes.length; i++) if (codes[i] < 0) missing++;
  return { name, type: column.type, codes, levels: column.levels, missing };
}

/** A copy of a problem that holds only `rows`. */
export function takeRows(problem: Problem, rows: Int32Array): Problem {
  return {
    rows: rows.length,
    predictors: problem.predictors.map((column) => takeColumn(column, rows)),
    classes: problem.classes,
    labels: gatherInts(problem.labels, rows),
    groups: problem.groups && gatherInts(problem.groups, rows),
    times: problem.times && gatherFloats(problem.times, rows),
    folds: problem.folds && gatherInts(problem.folds, rows),
  };
}

/** The rows of each class, each list in random order. */
export function shuffleByClass(problem: Problem, rows: Int32Array, random: Random): Int32Array[] {
  const counts = countClasses(gatherInts(problem.labels, rows), problem.classes.length);
  const lists = Array.from(counts, (count) => new Int32Array(count));
  for (let i = rows.length - 1; i >= 0; i--) {
    const label = problem.labels[rows[i]];
    lists[label][--counts[label]] = rows[i];
  }
  return lists.map((list) => random.shuffle(list));
}

/** `size` of the rows, ascending, with the classes in proportion. Every class keeps at least one row. */
export function stratifiedSample(
  problem: Problem,
  rows: Int32Array,
  size: number,
  random: Random,
): Int32Array {
  if (rows.length <= size) return rows;
  const lists = shuffleByClass(problem, rows, random)
    .filter((list) => list.length > 0)
    .sort((a, b) => a.length - b.length);
  const sample = new Int32Array(size + lists.length);
  let taken = 0;
  let remaining = rows.length;
  for (const list of lists) {
    const share = Math.max(1, Math.round(((size - taken) * list.length) / remaining));
    sample.set(list.subarray(0, share), taken);
    taken += share;
    remaining -= list.length;
  }
  return sample.slice(0, taken).sort();
}
