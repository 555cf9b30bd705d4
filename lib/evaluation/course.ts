// The growing samples that a large table's algorithms race over, and how far each can afford to go. All of it follows
// from the table's shape, never the clock.
import { clamp, sum } from '@/lib/core/statistics';
import { gradientBoosting } from '@/lib/learners/gradient-boosting';
import { LEARNERS } from '@/lib/learners/registry';
import type { Learner } from '@/lib/learners/types';
import { countClasses } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';
import { FOLD_COUNT, type Plan } from './folds';
import { affordableRows, estimateFoldSeconds, mostRowsThat, NEVER_SAMPLE_BELOW, shapeOf } from './workload';

/** Training rows from which a race saves time, even where every algorithm could have them all. */
const RACE_FROM_ROWS = 40_000;
const GROWTH = 4;
/** One algorithm's round may cost so many times what boosting takes on all the rows, well inside the time limit. */
const ALLOWANCE = { boostings: 8, least: 60, most: 150 };
/** A fit may hold this many numbers at once, or twice the table's own. */
const MOST_CELLS = 50_000_000;
/** Bins take this many times less room than numbers. */
const PIECES_SAVING = 3;
/** Encoding or ranking a cell, which a learner's own cost leaves out. */
const SECONDS_A_CELL = 2e-8;
/** Nobody is judged on a sample with fewer rows of the middle class, unless it is this large. */
const TELLING = { classRows: 100, rows: 50_000 };

export interface Course {
  /** Each round's training rows, the same for every algorithm. A fold that has fewer uses them all. */
  sizes: number[];
  /** The first round whose sample is large enough to judge by. */
  tellingFrom: number;
  /** By algorithm: the expected seconds of each round, as far as it can go. */
  seconds: Record<string, number[]>;
}

const largestOf = ({ splits }: Plan) => Math.max(...splits.map(({ train }) => train.rows.length));

/** Of all the folds, each with at most `size` training rows. */
export function roundSeconds(problem: Problem, plan: Plan, learner: Learner, size: number, tuned = false) {
  const shape = shapeOf(problem, learner, 0, 0);
  return sum(
    plan.splits.map(({ train, test }) => {
      const rows = { trainingRows: Math.min(size, train.rows.length), testRows: test.rows.length };
      return estimateFoldSeconds(learner, { ...shape, ...rows }, tuned);
    }),
  );
}

/** The most of `rows` that the learner can train on `fits` times. */
export function reachOf(problem: Problem, plan: Plan, learner: Learner, rows: number, fits: number): number {
  const shape = shapeOf(problem, learner, rows, Math.ceil(plan.testRows.length / plan.splits.length));
  const boosting = roundSeconds(problem, plan, gradientBoosting, Infinity);
  const allowance = clamp(ALLOWANCE.boostings * boosting, ALLOWANCE.least, ALLOWANCE.most);
  const cells = Math.max(MOST_CELLS, 2 * problem.rows * problem.predictors.length);
  const width = learner.heldWidth?.(shape) ?? shape.columns / (learner.takesPieces ? PIECES_SAVING : 1);
  return mostRowsThat(
    (trainingRows) =>
      fits * trainingRows <= FOLD_COUNT * (shape.mostRows ?? Infinity) &&
      trainingRows * width <= cells &&
      fits * learner.cost({ ...shape, trainingRows }) <= allowance,
    rows,
  );
}

function sizesUpTo(last: number, mostInFirst: number): number[] {
  const sizes = [last];
  for (let size = last / GROWTH; size >= NEVER_SAMPLE_BELOW; size /= GROWTH)
    sizes.unshift(Number(size.toPrecision(2)));
  return sizes[0] > mostInFirst ? [NEVER_SAMPLE_BELOW, ...sizes] : sizes;
}

/** The training rows on which every algorithm is quick. */
function quickRows(problem: Problem, plan: Plan): number {
  const [largest, testRows] = [largestOf(plan), Math.ceil(plan.testRows.length / plan.splits.length)];
  return Math.min(
    ...LEARNERS.map((learner) => affordableRows(learner, shapeOf(problem, learner, largest, testRows))),
  );
}

/** Null where every algorithm simply trains on all the rows. It does not depend on which of them are asked for. */
export function courseOf(problem: Problem, plan: Plan): Course | null {
  const largest = largestOf(plan);
  if (plan.allRows || largest <= NEVER_SAMPLE_BELOW) return null;
  return largest >= RACE_FROM_ROWS || quickRows(problem, plan) < largest ? layCourse(problem, plan) : null;
}

export function layCourse(problem: Problem, plan: Plan): Course {
  const largest = largestOf(plan);
  const reaches = LEARNERS.map((learner) => reachOf(problem, plan, learner, largest, plan.splits.length));
  const sizes = sizesUpTo(Math.max(...reaches), Math.min(quickRows(problem, plan), ...reaches));
  const counts = countClasses(problem.labels, problem.classes.length).sort();
  const middleShare = counts[(counts.length - 1) >> 1] / problem.rows;
  const secondsOf = (learner: Learner, reach: number) => {
    const cells = plan.splits.length * shapeOf(problem, learner, 0, 0).columns;
    return sizes
      .filter((size) => size <= reach)
      .map((size) => roundSeconds(problem, plan, learner, size) + SECONDS_A_CELL * cells * size);
  };
  return {
    sizes,
    tellingFrom: sizes.filter((size) => size * middleShare < TELLING.classRows && size < TELLING.rows).length,
    seconds: Object.fromEntries(LEARNERS.map((learner, i) => [learner.id, secondsOf(learner, reaches[i])])),
  };
}
