import { createRandom } from '@/lib/core/random';
import { formatCount } from '@/lib/core/wording';
import { allRows, stratifiedSample, takeRows } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';
import { shared, type Subject } from './measure';

export interface Shape {
  rows: number;
  columns: number;
}

export interface Sample {
  problem: Problem;
  /** Absent when nothing was left out. */
  note?: string;
}

const MOST_CELLS = 8_000_000;
/** More rows than this refine a measure only in its third digit, so they are taken only while they are cheap. */
const AMPLE = { rows: 100_000, cells: 3_000_000 };
const FEWEST_COLUMNS = 256;
/** Decompositions grow with the cube of a table's shorter side. */
const SHORT_SIDE = { exact: 1024, sampled: 512, withAllRows: 2048 };
const CORRELATED_COLUMNS = { usual: 2048, withAllRows: 5000 };

/** How long a sample may be that is `width` across. */
function longestFor(width: number): number {
  return Math.floor(Math.min(MOST_CELLS / width, Math.max(AMPLE.rows, AMPLE.cells / width)));
}

/** For a mean over columns. Columns go first, since fewer rows would bias mutual information upwards. */
export function columnwiseShape({ rows, columns }: Shape, everything: boolean): Shape {
  if (everything) return { rows, columns };
  const kept = Math.min(columns, Math.max(FEWEST_COLUMNS, Math.floor(MOST_CELLS / rows)));
  return { rows: Math.min(rows, longestFor(kept)), columns: kept };
}

/** For a mean over pairs of columns. */
export function pairwiseShape({ rows, columns }: Shape, everything: boolean): Shape {
  const most = everything ? CORRELATED_COLUMNS.withAllRows : CORRELATED_COLUMNS.usual;
  const kept = Math.min(columns, most);
  return columnwiseShape({ rows, columns: kept }, everything);
}

/** For a decomposition. Both sides shrink alike, since canonical correlations depend on the rows for each column. */
export function matrixShape({ rows, columns }: Shape, everything: boolean): Shape {
  const shortSide = Math.min(rows, columns);
  const limit = everything ? SHORT_SIDE.withAllRows : SHORT_SIDE.exact;
  const share = shortSide <= limit ? 1 : (everything ? limit : SHORT_SIDE.sampled) / shortSide;
  const longest = everything ? Infinity : longestFor(shortSide * share);
  const shrink = (side: number) => Math.min(longest, Math.round(side * share));
  return { rows: shrink(rows), columns: shrink(columns) };
}

export type SizeRule = typeof matrixShape;

export function shapeOf({ rows, predictors }: Problem): Shape {
  return { rows, columns: predictors.length };
}

function describePart(taken: number, of: number, unit: string): string[] {
  return taken < of ? [`${formatCount(taken)} of ${formatCount(of)} ${unit}`] : [];
}

/** As much of `problem` as the rule allows: a seeded choice of columns, and of rows with the classes in proportion. */
export function takeSample(subject: Subject, rule: SizeRule, problem = subject.problem): Sample {
  const whole = shapeOf(problem);
  const { rows, columns } = rule(whole, subject.allRows ?? false);
  if (rows === whole.rows && columns === whole.columns) return { problem };

  const random = createRandom(subject.seed, 'measures');
  const chosen = random.shuffle(allRows(whole.columns)).slice(0, columns).sort();
  let sample: Problem = { ...problem, predictors: Array.from(chosen, (index) => problem.predictors[index]) };
  if (rows < whole.rows)
    sample = takeRows(sample, stratifiedSample(sample, allRows(whole.rows), rows, random));
  const parts = [
    ...describePart(sample.rows, whole.rows, 'rows'),
    ...describePart(columns, whole.columns, 'columns'),
  ];
  return { problem: sample, note: `Estimated on a random sample of ${parts.join(' and ')}.` };
}

/** Whether two rules take the same sample, so that work on it can be shared. */
export function sameSample(subject: Subject, first: SizeRule, second: SizeRule, problem = subject.problem) {
  const [a, b] = [first, second].map((rule) => rule(shapeOf(problem), subject.allRows ?? false));
  return a.rows === b.rows && a.columns === b.columns;
}

export const columnwiseSample = shared((subject) => takeSample(subject, columnwiseShape));
