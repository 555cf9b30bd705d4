// One figure for a learner's answers on some splits: what a grid search and a quick trial compare.
import { once } from '@/lib/core/memo';
import { mean } from '@/lib/core/statistics';
import type { Learner, Prediction } from '@/lib/learners/types';
import { gatherInts } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';
import { judge, needsCalibration } from './decision';
import type { Split } from './folds';
import { halved, heldOutOf } from './held-out';
import { scoreAnswers } from './metrics';
import type { Metric } from './types';

export type SplitScorer = (predictions: readonly Prediction[], learner: Learner, metric: Metric) => number;

/** The scorer takes a prediction for each split. Accuracy and AUC need no calibration, and are means over the splits. */
export function splitScorer(problem: Problem, splits: readonly Split[]): SplitScorer {
  const classCount = problem.classes.length;
  const actuals = splits.map(({ test }) => gatherInts(problem.labels, test.rows));
  const pooled = once(() => {
    const heldOut = heldOutOf(problem, splits, problem.times !== null);
    return splits.length > 1 ? heldOut : halved(heldOut);
  });
  return (predictions, learner, metric) => {
    if (!needsCalibration(metric)) {
      return mean(
        predictions.map(({ labels, scores }, split) =>
          scoreAnswers({ classCount, actual: actuals[split], labels, scores, probabilities: [] }, metric),
        ),
      );
    }
    return scoreAnswers(judge(pooled(), predictions, learner, metric), metric);
  };
}
