import { createRandom } from '@/lib/core/random';
import { argMax } from '@/lib/core/statistics';
import type { Learner, Settings } from '@/lib/learners/types';
import type { Scaling } from '@/lib/features/encoding';
import type { Frame } from '@/lib/table/types';
import { predictGrid, type FitContext } from './fitting';
import { sampleFrame, splitRows } from './folds';
import { splitScorer } from './split-scores';
import { meritOf, type Metric } from './types';

export const MOST_SEARCH_ROWS = 2000;

export function scalingsOf(learner: Learner): Scaling[] {
  return learner.sensitiveToScale ? ['min-max', 'standard'] : ['min-max'];
}

/** A grid search inside `train`, as scikit-learn's GridSearchCV: the best mean over the folds, and the first on a tie. */
export function searchGrid(context: FitContext, learner: Learner, train: Frame, metric: Metric): Settings {
  const { problem, seed, stopwatch } = context;
  const grid = learner.grid ?? [];
  const random = createRandom(seed, 'search');
  const splits = splitRows(problem, sampleFrame(problem, train, MOST_SEARCH_ROWS, random).rows, random);
  if (splits.length === 0) return learner.defaults;
  const score = splitScorer(problem, splits);
  const tried = scalingsOf(learner).flatMap((scaling) => {
    const bySplit = splits.map((split) => predictGrid(context, learner, split, scaling));
    return grid.map((settings, index) => {
      const predictions = bySplit.map((own) => own[index]);
      const merit = meritOf(
        metric,
        stopwatch.time(() => score(predictions, learner, metric)),
      );
      return {
        settings: learner.sensitiveToScale ? { ...settings, scaling } : settings,
        // Rounded, so that equal means tie whatever order they were added in.
        merit: Math.round(merit * 1e9),
      };
    });
  });
  return tried[argMax(tried.map(({ merit }) => merit))].settings;
}
