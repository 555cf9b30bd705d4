import { memoByIdentity } from '@/lib/core/memo';
import { createRandom, deriveSeed } from '@/lib/core/random';
import { argMax, sum } from '@/lib/core/statistics';
import type { Learner, Settings } from '@/lib/learners/types';
import type { Frame, Problem } from '@/lib/table/types';
import { judge, type Judged } from './decision';
import { fitLearner, predictFitted, type FitContext, type Fitted } from './fitting';
import { Stopwatch } from './stopwatch';
import { sampleFrame, type Plan } from './folds';
import { heldOutOfPlan } from './held-out';
import { searchGrid } from './tuning';
import type { Metric } from './types';

/** Raised whenever a change to encoding, tuning or decisions alters results, so that corpus builds redo them. */
export const EVALUATION_REVISION = 2;

export interface RunOptions {
  metric: Metric;
  seed: number;
  tuned?: boolean;
  /** In place of the defaults or a search. */
  settings?: Settings;
  /** Train on a sample of this size. */
  mostRows?: number;
}

/** One fold's answers for its test rows. Plain data, so folds can run on other threads. */
export interface FoldOutcome {
  labels: Int32Array;
  scores: Float64Array;
  seconds: number;
  settings: Settings;
  trainingRows: number;
  warnings: readonly string[];
}

export interface OutOfFold extends Judged {
  /** The test rows, ascending. The other arrays follow this order. */
  rows: Int32Array;
  /** Fitting and predicting; not encoding. */
  seconds: number;
  /** One for each fold. */
  settings: Settings[];
  /** Set where training used a sample: the figures of the largest fold. */
  sample: { trainingRows: number; of: number } | null;
  warnings: string[];
}

export interface Trained {
  fitted: Fitted;
  settings: Settings;
  trainingRows: number;
  stopwatch: Stopwatch;
}

const samples = memoByIdentity<Frame, Map<string, Frame>>(() => new Map(), 'kept');

/** One seed gives nested samples. Algorithms get the same frame, so that they share its encodings. */
function trainingSample(problem: Problem, available: Frame, mostRows: number, seed: number): Frame {
  if (available.rows.length <= mostRows) return available;
  const known = samples(available);
  const key = `${mostRows}/${seed}`;
  const sample = known.get(key) ?? sampleFrame(problem, available, mostRows, createRandom(seed, 'sample'));
  known.set(key, sample);
  return sample;
}

const foldSeed = (seed: number, fold: number) => deriveSeed(seed, 'fold', fold);

/** The rows that a learner is fitted on in one fold. */
export function foldTrainingRows(
  problem: Problem,
  plan: Plan,
  fold: number,
  { seed, mostRows = Infinity }: Pick<RunOptions, 'seed' | 'mostRows'>,
): Int32Array {
  return trainingSample(problem, plan.splits[fold].train, mostRows, foldSeed(seed, fold)).rows;
}

/** A search sees the same rows whatever the sample, so its choice holds for every round of a race. */
export function train(problem: Problem, available: Frame, learner: Learner, options: RunOptions): Trained {
  const context: FitContext = { problem, seed: options.seed, stopwatch: new Stopwatch() };
  const frame = trainingSample(problem, available, options.mostRows ?? Infinity, options.seed);
  const settings =
    options.settings ??
    (options.tuned ? searchGrid(context, learner, available, options.metric) : learner.defaults);
  const fitted = fitLearner(context, learner, frame, settings);
  return { fitted, settings, trainingRows: frame.rows.length, stopwatch: context.stopwatch };
}

export function trainFold(
  problem: Problem,
  plan: Plan,
  learner: Learner,
  fold: number,
  options: RunOptions,
): Trained {
  const seed = foldSeed(options.seed, fold);
  return train(problem, plan.splits[fold].train, learner, { ...options, seed });
}

export function runFold(
  problem: Problem,
  plan: Plan,
  learner: Learner,
  fold: number,
  options: RunOptions,
): FoldOutcome {
  const { fitted, settings, trainingRows, stopwatch } = trainFold(problem, plan, learner, fold, options);
  const { labels, scores, warnings = [] } = predictFitted(fitted, plan.splits[fold].test, stopwatch);
  return { labels, scores, seconds: stopwatch.seconds, settings, trainingRows, warnings };
}

/** Puts the folds' answers in row order, and calibrates them. */
export function poolFolds(
  problem: Problem,
  plan: Plan,
  learner: Learner,
  outcomes: readonly FoldOutcome[],
  metric: Metric,
): OutOfFold {
  const heldOut = heldOutOfPlan(problem, plan);
  const available = plan.splits.map((split) => split.train.rows.length);
  const largest = argMax(available);
  const { trainingRows } = outcomes[largest];
  return {
    ...judge(heldOut, outcomes, learner, metric),
    rows: heldOut.rows,
    seconds: sum(outcomes.map((outcome) => outcome.seconds)),
    settings: outcomes.map((outcome) => outcome.settings),
    sample: trainingRows < available[largest] ? { trainingRows, of: available[largest] } : null,
    warnings: [...new Set(outcomes.flatMap((outcome) => outcome.warnings))],
  };
}

/** For work that is too small to need the driver, such as a check with one quick learner. */
export function crossValidate(
  problem: Problem,
  plan: Plan,
  learner: Learner,
  options: RunOptions,
): OutOfFold {
  const outcomes = plan.splits.map((_, fold) => runFold(problem, plan, learner, fold, options));
  return poolFolds(problem, plan, learner, outcomes, options.metric);
}
