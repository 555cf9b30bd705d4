import { memoByIdentity } from '@/lib/core/memo';
import { argMax } from '@/lib/core/statistics';
import { train, type Trained } from '@/lib/evaluation/cross-validation';
import { decide, probabilitiesOf } from '@/lib/evaluation/decision';
import { affordableRows, shapeOf } from '@/lib/evaluation/workload';
import { learnerById } from '@/lib/learners/registry';
import type { Prediction, ReadableModel, Settings } from '@/lib/learners/types';
import { allRows } from '@/lib/table/rows';
import type { Frame } from '@/lib/table/types';
import { positiveIndex, type Analysis } from './pipeline';
import type { Candidate } from './report';

/** One fit serves Predict, where cross-validation needs five, so it may have that many times the rows. */
const ROWS_OVER_A_FOLD = 5;
const MOST_CELLS = 50_000_000;

export interface FinalModel {
  settings: Settings;
  /** All the labelled rows, unless the table is too large for this algorithm and `allRows` is off. */
  trainingRows: number;
  describe(): ReadableModel | null;
  /** With a threshold, a row is of the positive class exactly when its score for that class reaches it. */
  predict(frame: Frame, threshold?: number): { labels: Int32Array; probabilities: Float64Array };
}

function applyThreshold(
  { labels, scores }: Prediction,
  classCount: number,
  positive: number,
  threshold: number,
): Int32Array {
  return labels.map((_, row) => {
    const own = scores.slice(row * classCount, (row + 1) * classCount);
    if (own[positive] >= threshold) return positive;
    own[positive] = -Infinity;
    return argMax(own);
  });
}

/** The last model of each analysis: looking at a model and then predicting with it is the usual order. */
const lastFit = memoByIdentity<Analysis, { key?: string; trained?: Trained }>(() => ({}));

function trainOnAll(analysis: Analysis, { algorithm, tuned }: Candidate): Trained {
  const [last, key] = [lastFit(analysis), `${algorithm}/${tuned}`];
  if (last.trained && last.key === key) return last.trained;
  const { problem } = analysis.task;
  const { plan, metric, seed } = analysis;
  const learner = learnerById(algorithm);
  const shape = shapeOf(problem, learner, problem.rows, plan.splits[0].test.rows.length);
  const affordable = affordableRows(learner, shape);
  const larger = Math.min(ROWS_OVER_A_FOLD * affordable, Math.floor(MOST_CELLS / shape.columns));
  const mostRows = plan.allRows ? problem.rows : Math.max(affordable, larger);
  const trained = train(
    problem,
    { columns: problem.predictors, rows: allRows(problem.rows) },
    mostRows,
    learner,
    { metric, seed, tuned },
  );
  Object.assign(last, { key, trained });
  return trained;
}

export function fitFinalModel(analysis: Analysis, candidate: Candidate): FinalModel {
  const { task, metric } = analysis;
  const trained = trainOnAll(analysis, candidate);
  return {
    settings: trained.settings,
    trainingRows: trained.train.rows.length,
    describe: trained.describe,
    predict(frame, threshold) {
      const prediction = trained.predict(frame);
      const labels =
        threshold === undefined
          ? decide(task.problem, trained.train, prediction, metric)
          : applyThreshold(prediction, task.problem.classes.length, positiveIndex(task), threshold);
      return { labels, probabilities: probabilitiesOf(prediction) };
    },
  };
}
