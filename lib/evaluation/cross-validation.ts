import { createRandom, deriveSeed } from '@/lib/core/random';
import { argMax, sum } from '@/lib/core/statistics';
import type { Learner, Prediction, ReadableModel, Settings } from '@/lib/learners/types';
import { gatherInts } from '@/lib/table/rows';
import type { Frame, Problem } from '@/lib/table/types';
import { decide } from './decision';
import {
  describeFitted,
  fitLearner,
  predictFitted,
  Stopwatch,
  type FitContext,
  type Fitted,
} from './fitting';
import { sampleFrame, type Plan } from './folds';
import type { Answers } from './metrics';
import { searchGrid } from './tuning';
import type { Metric } from './types';
import { foldShape } from './workload';

/** Raised whenever a change to encoding, tuning or decisions alters results, so that corpus builds redo them. */
export const EVALUATION_REVISION = 1;

export interface RunOptions {
  metric: Metric;
  seed: number;
  tuned?: boolean;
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

export interface OutOfFold extends Answers {
  /** The test rows, ascending. The other arrays follow this order. */
  rows: Int32Array;
  scores: Float64Array;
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
  predict(frame: Frame): Prediction;
  describe(): ReadableModel | null;
  settings: Settings;
  /** The rows that it was fitted on. */
  train: Frame;
  stopwatch: Stopwatch;
}

/** Samples at most `mostRows` of `available`, tunes inside them if asked, and fits. */
export function train(
  problem: Problem,
  available: Frame,
  mostRows: number,
  learner: Learner,
  options: RunOptions,
): Trained {
  const context: FitContext = { problem, seed: options.seed, stopwatch: new Stopwatch() };
  const frame = sampleFrame(problem, available, mostRows, createRandom(options.seed, 'sample'));
  const settings = options.tuned ? searchGrid(context, learner, frame, options.metric) : learner.defaults;
  const fitted = fitLearner(context, learner, frame, settings);
  return {
    fitted,
    predict: (rows) => predictFitted(fitted, rows, context.stopwatch),
    describe: () =>
      describeFitted(
        fitted,
        frame.columns.map(({ name }) => name),
        problem.classes,
      ),
    settings,
    train: frame,
    stopwatch: context.stopwatch,
  };
}

export function trainFold(
  problem: Problem,
  plan: Plan,
  learner: Learner,
  fold: number,
  options: RunOptions,
): Trained {
  const { trainingRows } = foldShape(problem, plan, learner, fold);
  const seed = deriveSeed(options.seed, 'fold', fold);
  return train(problem, plan.splits[fold].train, trainingRows, learner, { ...options, seed });
}

export function outcomeOf(
  problem: Problem,
  trained: Trained,
  prediction: Prediction,
  metric: Metric,
): FoldOutcome {
  const labels = trained.stopwatch.time(() => decide(problem, trained.train, prediction, metric));
  return {
    labels,
    scores: prediction.scores,
    seconds: trained.stopwatch.seconds,
    settings: trained.settings,
    trainingRows: trained.train.rows.length,
    warnings: prediction.warnings ?? [],
  };
}

export function runFold(
  problem: Problem,
  plan: Plan,
  learner: Learner,
  fold: number,
  options: RunOptions,
): FoldOutcome {
  const trained = trainFold(problem, plan, learner, fold, options);
  return outcomeOf(problem, trained, trained.predict(plan.splits[fold].test), options.metric);
}

/** Puts the folds' answers in row order. */
export function poolFolds(problem: Problem, plan: Plan, outcomes: readonly FoldOutcome[]): OutOfFold {
  const rows = plan.testRows;
  const classCount = problem.classes.length;
  const labels = new Int32Array(rows.length);
  const scores = new Float64Array(rows.length * classCount);
  outcomes.forEach((outcome, fold) => {
    const tested = plan.splits[fold].test.rows;
    for (let i = 0, place = 0; i < tested.length; i++) {
      while (rows[place] < tested[i]) place++;
      labels[place] = outcome.labels[i];
      for (let k = 0; k < classCount; k++)
        scores[place * classCount + k] = outcome.scores[i * classCount + k];
    }
  });
  const available = plan.splits.map((split) => split.train.rows.length);
  const largest = argMax(available);
  const { trainingRows } = outcomes[largest];
  return {
    rows,
    classCount,
    actual: gatherInts(problem.labels, rows),
    labels,
    scores,
    seconds: sum(outcomes.map((outcome) => outcome.seconds)),
    settings: outcomes.map((outcome) => outcome.settings),
    sample: trainingRows < available[largest] ? { trainingRows, of: available[largest] } : null,
    warnings: [...new Set(outcomes.flatMap((outcome) => outcome.warnings))],
  };
}

export function crossValidate(
  problem: Problem,
  plan: Plan,
  learner: Learner,
  options: RunOptions,
): OutOfFold {
  const outcomes = plan.splits.map((_, fold) => runFold(problem, plan, learner, fold, options));
  return poolFolds(problem, plan, outcomes);
}
