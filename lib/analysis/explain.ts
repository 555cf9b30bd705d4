// Permutation importance (Breiman, 2001) of the user's own columns, on rows that the model did not train on.
import { createRandom } from '@/lib/core/random';
import { mean } from '@/lib/core/statistics';
import { formatCount } from '@/lib/core/wording';
import { trainFold, type Trained } from '@/lib/evaluation/cross-validation';
import { decide } from '@/lib/evaluation/decision';
import { sampleFrame } from '@/lib/evaluation/folds';
import { SCORERS } from '@/lib/evaluation/metrics';
import { SCORE_OF } from '@/lib/evaluation/types';
import { estimateFoldSeconds, foldShape } from '@/lib/evaluation/workload';
import { learnerById } from '@/lib/learners/registry';
import { allRows, gatherInts, takeColumn } from '@/lib/table/rows';
import type { Column } from '@/lib/table/types';
import { fitFinalModel } from './final-model';
import type { Analysis } from './pipeline';
import type { Candidate, Explanation } from './report';

const MOST_COLUMNS = 60;
const MOST_TEST_ROWS = 2000;
/** Bounds the cells predicted for each shuffle of a wide table. */
const MOST_TEST_CELLS = 100_000;
const FEWEST_TEST_ROWS = 200;
const SHUFFLES = 3;
/** Every fold is used where that takes no longer than this; else the last alone. */
const SECONDS_FOR_ALL_FOLDS = 3;

interface HeldOut {
  trained: Trained;
  columns: Column[];
  actual: Int32Array;
}

function holdOut(analysis: Analysis, { algorithm, tuned }: Candidate): HeldOut[] {
  const { plan, metric, seed } = analysis;
  const { problem } = analysis.task;
  const learner = learnerById(algorithm);
  const all = [...plan.splits.keys()];
  const seconds = estimateFoldSeconds(learner, foldShape(problem, plan, learner, all.length - 1), tuned);
  const folds = seconds * all.length <= SECONDS_FOR_ALL_FOLDS ? all : all.slice(-1);
  const testRows = Math.max(
    FEWEST_TEST_ROWS,
    Math.min(MOST_TEST_ROWS, MOST_TEST_CELLS / problem.predictors.length),
  );
  return folds.map((fold) => {
    const size = Math.ceil(testRows / folds.length);
    const { rows } = sampleFrame(
      problem,
      plan.splits[fold].test,
      size,
      createRandom(seed, 'importance', fold),
    );
    return {
      trained: trainFold(problem, plan, learner, fold, { metric, seed, tuned }),
      columns: problem.predictors.map((column) => takeColumn(column, rows)),
      actual: gatherInts(problem.labels, rows),
    };
  });
}

/** The metric over all held-out rows, with each fold's columns passed through `change`. */
function scoreWith(
  { task: { problem }, metric }: Analysis,
  folds: HeldOut[],
  change: (fold: HeldOut) => Column[],
): number {
  const parts = folds.map((fold) => {
    const prediction = fold.trained.predict({ columns: change(fold), rows: allRows(fold.actual.length) });
    return {
      ...fold,
      scores: prediction.scores,
      labels: decide(problem, fold.trained.train, prediction, metric),
    };
  });
  const answers = {
    classCount: problem.classes.length,
    actual: Int32Array.from(parts.flatMap(({ actual }) => [...actual])),
    labels: Int32Array.from(parts.flatMap(({ labels }) => [...labels])),
    scores: metric === 'auc' ? parts.flatMap(({ scores }) => [...scores]) : [],
  };
  return SCORERS[SCORE_OF[metric]](answers) ?? 0.5;
}

export function explainCandidate(analysis: Analysis, candidate: Candidate): Explanation {
  const { problem, dataset } = analysis.task;
  const strengths = new Map(dataset.columns.map((column) => [column.name, column.strength ?? 0]));
  const strengthOf = (index: number) => strengths.get(problem.predictors[index].name) ?? 0;
  const examined = [...problem.predictors.keys()]
    .sort((a, b) => strengthOf(b) - strengthOf(a))
    .slice(0, MOST_COLUMNS);

  const folds = holdOut(analysis, candidate);
  const intact = scoreWith(analysis, folds, (fold) => fold.columns);
  const random = createRandom(analysis.seed, 'shuffles');
  const importance = examined.map((index) => {
    const shuffled = ({ columns, actual }: HeldOut) =>
      columns.with(index, takeColumn(columns[index], random.shuffle(allRows(actual.length))));
    const drops = Array.from({ length: SHUFFLES }, () => intact - scoreWith(analysis, folds, shuffled));
    const drop = mean(drops);
    return {
      column: problem.predictors[index].name,
      drop,
      spread: Math.sqrt(mean(drops.map((each) => (each - drop) ** 2))),
    };
  });

  const final = fitFinalModel(analysis, candidate);
  const tested = folds.reduce((count, fold) => count + fold.actual.length, 0);
  const notes = [`Each column was shuffled ${SHUFFLES} times on ${formatCount(tested)} held-out rows.`];
  if (examined.length < problem.predictors.length)
    notes.push(`Only the ${MOST_COLUMNS} columns that are strongest alone were tried.`);
  return {
    importance: importance.sort((a, b) => b.drop - a.drop),
    importanceNote: notes.join(' '),
    model: final.describe(),
    settings: final.settings,
    trainingRows: final.trainingRows,
  };
}
