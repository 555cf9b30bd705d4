import { argMax } from '@/lib/core/statistics';
import type { Prediction } from '@/lib/learners/types';
import { countClasses, gatherInts } from '@/lib/table/rows';
import type { Frame, Problem } from '@/lib/table/types';
import type { Metric } from './types';

/** From this share of the rows in one class, accuracy rewards ignoring the others. */
const IMBALANCED_FROM = 0.75;

export function defaultMetric(problem: Problem): Metric {
  const counts = countClasses(problem.labels, problem.classes.length);
  return counts[argMax(counts)] >= IMBALANCED_FROM * problem.rows ? 'balanced-accuracy' : 'accuracy';
}

export function probabilitiesOf(prediction: Prediction): Float64Array {
  return prediction.scores;
}

/** The labels that serve the metric: for balanced accuracy, by probability over the training rows' prior. */
export function decide(problem: Problem, train: Frame, prediction: Prediction, metric: Metric): Int32Array {
  if (metric !== 'balanced-accuracy') return prediction.labels;
  const counts = countClasses(gatherInts(problem.labels, train.rows), problem.classes.length);
  const probabilities = probabilitiesOf(prediction);
  const lifts = new Float64Array(counts.length);
  return prediction.labels.map((_, row) => {
    for (let k = 0; k < counts.length; k++) {
      lifts[k] = counts[k] > 0 ? probabilities[row * counts.length + k] / counts[k] : -1;
    }
    return argMax(lifts);
  });
}
