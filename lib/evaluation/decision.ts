// From scores to the labels and probabilities that a result is judged on.
import { argMax } from '@/lib/core/statistics';
import type { Learner, Prediction } from '@/lib/learners/types';
import { countClasses } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';
import { crossCalibrate, type Calibration } from './calibration';
import { poolLabels, poolScores, type HeldOut } from './held-out';
import type { Answers } from './metrics';
import type { Metric } from './types';

/** From this share of the rows in one class, accuracy rewards ignoring the others. */
const IMBALANCED_FROM = 0.75;

export function defaultMetric(problem: Problem): Metric {
  const counts = countClasses(problem.labels, problem.classes.length);
  return counts[argMax(counts)] >= IMBALANCED_FROM * problem.rows ? 'balanced-accuracy' : 'accuracy';
}

/** What probabilities are divided by before the largest wins: for balanced accuracy, the classes' shares. */
export function divisorsFor(metric: Metric, shares: readonly number[]): number[] {
  return shares.map((share) => (metric === 'balanced-accuracy' ? share : 1));
}

/** The class whose probability is the largest multiple of its divisor. The first wins a tie. */
export function decideRow(
  probabilities: ArrayLike<number>,
  row: number,
  divisors: readonly number[],
): number {
  const start = row * divisors.length;
  let best = 0;
  for (let k = 1; k < divisors.length; k++) {
    if (probabilities[start + k] / divisors[k] > probabilities[start + best] / divisors[best]) best = k;
  }
  return best;
}

export function decideFolds(
  { folds, rows }: HeldOut,
  probabilities: ArrayLike<number>,
  metric: Metric,
): Int32Array {
  const labels = new Int32Array(rows.length);
  for (const { places, shares } of folds) {
    const divisors = divisorsFor(metric, shares);
    for (let i = 0; i < places.length; i++) labels[places[i]] = decideRow(probabilities, places[i], divisors);
  }
  return labels;
}

export interface Judged extends Answers {
  readonly probabilities: Float64Array;
  /** What turns `scores` into the probabilities of a model that is handed over. */
  readonly calibration: Calibration;
}

/** Whether a metric's score depends on the calibration. */
export const needsCalibration = (metric: Metric) => metric !== 'accuracy' && metric !== 'auc';

/** The folds' own labels and scores as one list, with no probabilities. */
export function poolAnswers(heldOut: HeldOut, folds: readonly Prediction[]): Answers {
  const { classCount, actual, foldOf } = heldOut;
  const labels = poolLabels(
    heldOut,
    folds.map((fold) => fold.labels),
  );
  const scores = poolScores(
    heldOut,
    folds.map((fold) => fold.scores),
  );
  return { classCount, actual, foldOf, labels, scores, probabilities: [] };
}

/** Accuracy is of the learner's own labels, as its definition gives them. The other metrics go by calibrated probabilities. */
export function judge(
  heldOut: HeldOut,
  folds: readonly Prediction[],
  learner: Learner,
  metric: Metric,
): Judged {
  const own = poolAnswers(heldOut, folds);
  const { calibration, probabilities } = crossCalibrate(heldOut, own.scores, learner.givesMargins ?? false);
  const labels = metric === 'accuracy' ? own.labels : decideFolds(heldOut, probabilities, metric);
  return { ...own, labels, probabilities, calibration };
}
