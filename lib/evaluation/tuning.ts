import { createRandom } from '@/lib/core/random';
import { argMax } from '@/lib/core/statistics';
import type { Learner, Prediction, Settings } from '@/lib/learners/types';
import type { Scaling } from '@/lib/features/encoding';
import { gatherInts } from '@/lib/table/rows';
import type { Frame, Problem } from '@/lib/table/types';
import { decide } from './decision';
import { predictGrid, type FitContext } from './fitting';
import { sampleFrame, splitRows, type Split } from './folds';
import { SCORERS } from './metrics';
import { SCORE_OF, type Metric } from './types';

export const MOST_SEARCH_ROWS = 2000;

export function scalingsOf(learner: Learner): Scaling[] {
  return learner.sensitiveToScale ? ['min-max', 'standard'] : ['min-max'];
}

/** The metric on one split's test rows. An AUC that is undefined there counts as chance. */
export function scoreSplit(problem: Problem, split: Split, prediction: Prediction, metric: Metric): number {
  const answers = {
    classCount: problem.classes.length,
    actual: gatherInts(problem.labels, split.test.rows),
    labels: decide(problem, split.train, prediction, metric),
    scores: prediction.scores,
  };
  return SCORERS[SCORE_OF[metric]](answers) ?? 0.5;
}

/** A grid search inside `train`, as scikit-learn's GridSearchCV: the best mean over the folds, and the first on a tie. */
export function searchGrid(context: FitContext, learner: Learner, train: Frame, metric: Metric): Settings {
  const { problem, seed, stopwatch } = context;
  const grid = learner.grid ?? [];
  const random = createRandom(seed, 'search');
  const splits = splitRows(problem, sampleFrame(problem, train, MOST_SEARCH_ROWS, random).rows, random);
  const tried = scalingsOf(learner).flatMap((scaling) => {
    const totals = grid.map(() => 0);
    for (const split of splits) {
      predictGrid(context, learner, split, scaling).forEach((prediction, index) => {
        totals[index] += stopwatch.time(() => scoreSplit(problem, split, prediction, metric));
      });
    }
    return grid.map((settings, index) => ({
      settings: learner.sensitiveToScale ? { ...settings, scaling } : settings,
      // Rounded, so that equal means tie whatever order they were added in.
      total: Math.round(totals[index] * 1e9),
    }));
  });
  return tried[argMax(tried.map(({ total }) => total))]?.settings ?? learner.defaults;
}
