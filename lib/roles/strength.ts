// How well one column, its blanks included, predicts rows that it was not fitted on.
import { createRandom } from '@/lib/core/random';
import { argMax } from '@/lib/core/statistics';
import { sortRows } from '@/lib/table/ranks';
import { allRows, countClasses, gatherFloats, gatherInts, shuffleByClass } from '@/lib/table/rows';
import { isNumberColumn, type Column, type Problem } from '@/lib/table/types';
import { compactCodes } from './values';

const FOLDS = 5;
const MOST_RANGES = 128;
const SAMPLE = { cells: 1_000_000, mostRows: 5000, fewestRows: 200 };

/** The rows that columns are scored on, fold after fold. */
interface Trial {
  rows: Int32Array;
  labels: Int32Array;
  foldEnds: number[];
  classSizes: Int32Array;
  /** For each fold, one over each class's training rows, so that every class counts alike. */
  weights: Float64Array[];
}

/** Equally many rows of each class where the table is large. The seed is fixed, so roles never depend on the user's. */
function planTrial(problem: Problem): Trial {
  const random = createRandom(0, 'strength');
  const size = Math.max(
    SAMPLE.fewestRows,
    Math.min(SAMPLE.mostRows, SAMPLE.cells / problem.predictors.length),
  );
  const each = problem.rows <= size ? size : Math.max(2 * FOLDS, size / problem.classes.length);
  const folds = Array.from({ length: FOLDS }, (): number[] => []);
  const foldOfGroup = new Map<number, number>();
  let dealt = 0;
  for (const list of shuffleByClass(problem, allRows(problem.rows), random)) {
    if (list.length < 2) continue;
    for (const row of list.subarray(0, each)) {
      const group = problem.groups ? problem.groups[row] : row;
      const fold = foldOfGroup.get(group) ?? dealt++ % FOLDS;
      foldOfGroup.set(group, fold);
      folds[fold].push(row);
    }
  }
  const rows = Int32Array.from(folds.flat());
  const labels = gatherInts(problem.labels, rows);
  const classSizes = countClasses(labels, problem.classes.length);
  const foldEnds = folds.map((_, fold) =>
    folds.slice(0, fold + 1).reduce((end, { length }) => end + length, 0),
  );
  const weights = foldEnds.map((end, fold) => {
    const heldOut = countClasses(labels.subarray(foldEnds[fold - 1] ?? 0, end), classSizes.length);
    return Float64Array.from(classSizes, (rows, label) => 1 / Math.max(1, rows - heldOut[label]));
  });
  return { rows, labels, foldEnds, classSizes, weights };
}

/** Each row's level, or its range of values in ascending order, from 1. Blanks are cell 0. */
function cellsIn(column: Column, rows: Int32Array): { cells: Int32Array; count: number } {
  if (!isNumberColumn(column)) {
    const { codes, count } = compactCodes(gatherInts(column.codes, rows), column.levels.length);
    for (let i = 0; i < codes.length; i++) codes[i]++;
    return { cells: codes, count: count + 1 };
  }
  const values = gatherFloats(column.values, rows);
  const order = sortRows(values);
  const cells = new Int32Array(rows.length);
  let cell = 0;
  for (let i = 0, range = -1; i < order.length; i++) {
    if (i === 0 || values[order[i]] !== values[order[i - 1]]) {
      const next = Math.floor((MOST_RANGES * i) / order.length);
      if (next > range) cell++;
      range = next;
    }
    cells[order[i]] = cell;
  }
  return { cells, count: cell + 1 };
}

/** Training rows by cell and class, and the class that each cell is given. */
class CellModel {
  readonly counts: Int32Array;
  /** -1 where no training row says. */
  readonly decisions: Int32Array;
  private readonly total: Float64Array;
  private readonly left: Float64Array;

  constructor(
    private readonly cellCount: number,
    private readonly classCount: number,
  ) {
    this.counts = new Int32Array(cellCount * classCount);
    this.decisions = new Int32Array(cellCount);
    this.total = new Float64Array(classCount);
    this.left = new Float64Array(classCount);
  }

  /** Levels decide one by one. Ranges are joined by a small tree, with about two leaves a class. */
  fit(weights: Float64Array, ordered: boolean): void {
    this.grow(0, 1, 0, weights);
    if (ordered) this.grow(1, this.cellCount, Math.ceil(Math.log2(this.classCount)) + 1, weights);
    else for (let cell = 1; cell < this.cellCount; cell++) this.grow(cell, cell + 1, 0, weights);
  }

  private grow(from: number, to: number, depth: number, weights: Float64Array): void {
    const { counts, total, classCount } = this;
    for (let label = 0; label < classCount; label++) {
      let rows = 0;
      for (let cell = from; cell < to; cell++) rows += counts[cell * classCount + label];
      total[label] = rows * weights[label];
    }
    const split = depth > 0 ? this.bestSplit(from, to, weights) : -1;
    if (split >= 0) {
      this.grow(from, split, depth - 1, weights);
      this.grow(split, to, depth - 1, weights);
      return;
    }
    const best = argMax(total);
    for (let cell = from; cell < to; cell++) this.decisions[cell] = total[best] > 0 ? best : -1;
  }

  /** By Gini's index; midway where held-out rows leave a run of equally good places. */
  private bestSplit(from: number, to: number, weights: Float64Array): number {
    const { counts, total, left, classCount } = this;
    let weight = 0;
    let best = 0;
    for (let label = 0; label < classCount; label++) {
      left[label] = 0;
      weight += total[label];
      best += total[label] * total[label];
    }
    best = best / weight + 1e-9;
    let [first, last] = [-1, -1];
    for (let cell = from; cell < to - 1; cell++) {
      let leftWeight = 0;
      let leftSquares = 0;
      let rightSquares = 0;
      for (let label = 0; label < classCount; label++) {
        const inLeft = (left[label] += counts[cell * classCount + label] * weights[label]);
        leftWeight += inLeft;
        leftSquares += inLeft * inLeft;
        rightSquares += (total[label] - inLeft) * (total[label] - inLeft);
      }
      if (leftWeight === 0 || weight - leftWeight < 1e-9) continue;
      const purity = leftSquares / leftWeight + rightSquares / (weight - leftWeight);
      if (purity > best) first = last = cell + 1;
      else if (purity === best && last === cell) last++;
      if (purity > best) best = purity;
    }
    return (first + last) >> 1;
  }
}

function strengthOf(column: Column, { rows, labels, foldEnds, classSizes, weights }: Trial): number {
  const classCount = classSizes.length;
  const scored = classSizes.reduce((count, size) => count + Math.sign(size), 0);
  if (scored < 2) return 0;
  const { cells, count } = cellsIn(column, rows);
  const model = new CellModel(count, classCount);
  const tally = (from: number, to: number, step: number) => {
    for (let i = from; i < to; i++) model.counts[cells[i] * classCount + labels[i]] += step;
  };
  tally(0, rows.length, 1);
  let recalls = 0;
  for (let fold = 0, start = 0; fold < FOLDS; start = foldEnds[fold++]) {
    tally(start, foldEnds[fold], -1);
    model.fit(weights[fold], isNumberColumn(column));
    tally(start, foldEnds[fold], 1);
    for (let i = start; i < foldEnds[fold]; i++) {
      const decision = model.decisions[cells[i]];
      recalls += (decision < 0 ? 1 / scored : decision === labels[i] ? 1 : 0) / classSizes[labels[i]];
    }
  }
  return Math.max(0, Math.round((1000 * (recalls - 1)) / (scored - 1)) / 1000);
}

/** For each predictor, its cross-validated balanced accuracy alone, rescaled so that 0 is chance and 1 is perfect. */
export function columnStrengths(problem: Problem): number[] {
  const trial = planTrial(problem);
  return problem.predictors.map((column) => strengthOf(column, trial));
}
