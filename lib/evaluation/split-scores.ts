// One figure for a learner's answers on some splits: what a grid search and a quick trial compare.
import { once } from '@/lib/core/memo';
import { mean } from '@/lib/core/statistics';
import type { Learner, Prediction } from '@/lib/learners/types';
import { gatherInts } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';
import { judge } from './decision';
import type { Split } from './folds';
import { heldOutOf, scoresAt, type HeldOut } from './held-out';
import { scoreAnswers } from './metrics';
import type { Metric } from './types';

/** A lone split has no other to calibrate it, so each half of each class's rows calibrates the other half. */
function halved(heldOut: HeldOut): HeldOut {
  const [{ places, shares }] = heldOut.folds;
  const dealt = new Int32Array(heldOut.classCount);
  const half = heldOut.actual.map((label) => dealt[label]++ % 2);
  const halves = [0, 1].map((side) => places.filter((place) => half[place] === side));
  return {
    ...heldOut,
    folds: halves.map((own, side) => ({ places: own, teachers: halves[1 - side], shares })),
  };
}

export type SplitScorer = (predictions: readonly Prediction[], learner: Learner, metric: Metric) => number;

/** The scorer takes a prediction for each split. Accuracy and AUC need no calibration, and are means over the splits. */
export function splitScorer(problem: Problem, splits: readonly Split[]): SplitScorer {
  const classCount = problem.classes.length;
  const actuals = splits.map(({ test }) => gatherInts(problem.labels, test.rows));
  const pooled = once(() => heldOutOf(problem, splits, problem.times !== null));
  const halves = once(() => halved(pooled()));
  return (predictions, learner, metric) => {
    if (metric === 'accuracy' || metric === 'auc') {
      return mean(
        predictions.map(({ labels, scores }, split) =>
          scoreAnswers({ classCount, actual: actuals[split], labels, scores, probabilities: [] }, metric),
        ),
      );
    }
    if (splits.length > 1) return scoreAnswers(judge(pooled(), predictions, learner, metric), metric);
    const [{ labels, scores }] = predictions;
    const parts = halves().folds.map(({ places }) => ({
      labels: gatherInts(labels, places),
      scores: scoresAt(halves(), scores, places),
    }));
    return scoreAnswers(judge(halves(), parts, learner, metric), metric);
  };
}
