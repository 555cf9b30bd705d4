// How much work a fit is, and how many rows a quick one may have. Both follow from the table's size alone, never the clock.
import type { Learner, Shape } from '@/lib/learners/types';
import { expectedColumns } from '@/lib/features/derivation';
import { mostTextRows } from '@/lib/features/text/size';
import { encodedWidth } from '@/lib/features/encoding';
import type { Problem } from '@/lib/table/types';
import { FOLD_COUNT } from './folds';
import { MOST_SEARCH_ROWS, scalingsOf } from './tuning';

const SECONDS_A_FIT = 4;
/** Keeps a fit's copies of its rows to a few hundred megabytes. */
const MOST_TRAINING_CELLS = 25_000_000;
export const NEVER_SAMPLE_BELOW = 2000;
/** Members of a grid share work: each costs roughly this share of a fit. */
const GRID_MEMBER_SHARE = 0.5;

interface Workload extends Shape {
  /** What the table's text allows, whatever the learner. */
  readonly mostRows?: number;
}

export function shapeOf(
  problem: Problem,
  learner: Learner,
  trainingRows: number,
  testRows: number,
): Workload {
  const classes = problem.classes.length;
  const predictors = expectedColumns(problem.predictors, classes);
  const sizes = { trainingRows, testRows, classes, mostRows: mostTextRows(problem.predictors, classes) };
  if (learner.input === 'raw') return { ...sizes, columns: predictors.length };
  const { encoding } = learner;
  const oneHot =
    classes > 2 || encoding === 'smooth' ? predictors.filter(({ type }) => type === 'nominal') : [];
  const [columns, indicators] = [predictors, oneHot].map((some) => encodedWidth(some, classes, encoding));
  return { ...sizes, columns, indicators };
}

/** `rows` if `fits` allows them, else the most that it does, to two significant digits. */
export function mostRowsThat(fits: (rows: number) => boolean, rows: number): number {
  while (rows > NEVER_SAMPLE_BELOW && !fits(rows)) {
    const step = 10 ** (Math.floor(Math.log10(rows - 1)) - 1);
    rows = Math.floor((rows - 1) / step) * step;
  }
  return rows;
}

/** As many of the shape's training rows as a quick fit can have. */
export function affordableRows(learner: Learner, shape: Workload): number {
  const fits = (trainingRows: number) =>
    trainingRows <= (shape.mostRows ?? Infinity) &&
    trainingRows * shape.columns <= MOST_TRAINING_CELLS &&
    learner.cost({ ...shape, trainingRows }) <= SECONDS_A_FIT;
  return mostRowsThat(fits, shape.trainingRows);
}

export function estimateFoldSeconds(learner: Learner, shape: Shape, tuned: boolean): number {
  if (!tuned || !learner.grid) return learner.cost(shape);
  const testRows = Math.min(shape.trainingRows, MOST_SEARCH_ROWS) / FOLD_COUNT;
  const inner = learner.cost({ ...shape, trainingRows: testRows * (FOLD_COUNT - 1), testRows });
  const members = learner.grid.length * scalingsOf(learner).length;
  return learner.cost(shape) + FOLD_COUNT * members * GRID_MEMBER_SHARE * inner;
}
