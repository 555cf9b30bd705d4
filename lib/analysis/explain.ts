// Permutation importance (Breiman, 2001) of the user's own columns, on rows that the model did not train on.
import { createRandom } from '@/lib/core/random';
import { mean, sum } from '@/lib/core/statistics';
import { formatCount } from '@/lib/core/wording';
import { trainFold } from '@/lib/evaluation/cross-validation';
import { decideRow, divisorsFor } from '@/lib/evaluation/decision';
import { tellingWords } from '@/lib/evaluation/fitting';
import { sampleFrame } from '@/lib/evaluation/folds';
import { scoreAnswers } from '@/lib/evaluation/metrics';
import { meritOf } from '@/lib/evaluation/types';
import { affordableRows, shapeOf } from '@/lib/evaluation/workload';
import { learnerById } from '@/lib/learners/registry';
import { probabilitiesOf } from '@/lib/model/predictor';
import type { Model, Predictor } from '@/lib/model/types';
import { allRows, gatherInts, takeColumn } from '@/lib/table/rows';
import type { Column } from '@/lib/table/types';
import { effectsOf } from './effects';
import { estimateSeconds, type Analysis } from './pipeline';
import { readableModel } from './readable';
import type { Explanation } from './report';

const MOST_COLUMNS = 60;
const MOST_TEST_ROWS = 2000;
/** Bounds the cells predicted for each shuffle of a wide table. */
const MOST_TEST_CELLS = 100_000;
const FEWEST_TEST_ROWS = 200;
const SHUFFLES = 3;
/** Every fold is used where that takes no longer than this; else the last alone. */
const SECONDS_FOR_ALL_FOLDS = 3;

/** The model as it would be without some rows, and those rows. On a large table it learns from a sample. */
interface Rehearsal {
  predictor: Predictor;
  columns: Column[];
  actual: Int32Array;
}

function rehearse(analysis: Analysis, { summary, predictor }: Model): Rehearsal[] {
  const { plan, metric, seed } = analysis;
  const { problem } = analysis.task;
  const all = [...plan.splits.keys()];
  const seconds = predictor.members.map(({ fitted: { algorithm } }) =>
    estimateSeconds(analysis, { algorithm, tuned: false }),
  );
  const folds = sum(seconds) <= SECONDS_FOR_ALL_FOLDS ? all : all.slice(-1);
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
    const members = predictor.members.map((member, index) => {
      const { algorithm, settings } = member.fitted;
      const learner = learnerById(algorithm);
      const { trainingRows } = summary.members[index];
      const mostRows = affordableRows(learner, shapeOf(problem, learner, trainingRows, size));
      const { fitted } = trainFold(problem, plan, learner, fold, { metric, seed, settings, mostRows });
      return { ...member, fitted };
    });
    return {
      predictor: { ...predictor, members },
      columns: problem.predictors.map((column) => takeColumn(column, rows)),
      actual: gatherInts(problem.labels, rows),
    };
  });
}

/** The metric over all held-out rows, turned so that higher is better, with each fold's columns passed through `change`. */
function meritWith(
  { summary: { metric, shares } }: Model,
  folds: Rehearsal[],
  change: (fold: Rehearsal) => Column[],
): number {
  const probabilities = folds.flatMap((fold) => [
    ...probabilitiesOf(fold.predictor, { columns: change(fold), rows: allRows(fold.actual.length) }),
  ]);
  const actual = Int32Array.from(folds.flatMap((fold) => [...fold.actual]));
  const divisors = divisorsFor(metric, shares);
  const labels = actual.map((_, row) => decideRow(probabilities, row, divisors));
  const answers = { classCount: shares.length, actual, labels, scores: probabilities, probabilities };
  return meritOf(metric, scoreAnswers(answers, metric));
}

export function explainModel(analysis: Analysis, model: Model): Explanation {
  const { problem, dataset } = analysis.task;
  const strengths = new Map(dataset.columns.map((column) => [column.name, column.strength ?? 0]));
  const strengthOf = (index: number) => strengths.get(problem.predictors[index].name) ?? 0;
  const examined = [...problem.predictors.keys()]
    .sort((a, b) => strengthOf(b) - strengthOf(a))
    .slice(0, MOST_COLUMNS);

  const folds = rehearse(analysis, model);
  const intact = meritWith(model, folds, (fold) => fold.columns);
  const random = createRandom(analysis.seed, 'shuffles');
  const importance = examined.map((index) => {
    const shuffled = ({ columns, actual }: Rehearsal) =>
      columns.with(index, takeColumn(columns[index], random.shuffle(allRows(actual.length))));
    const drops = Array.from({ length: SHUFFLES }, () => intact - meritWith(model, folds, shuffled));
    const drop = mean(drops);
    return {
      column: problem.predictors[index].name,
      drop,
      spread: Math.sqrt(mean(drops.map((each) => (each - drop) ** 2))),
    };
  });

  const tested = folds.reduce((count, fold) => count + fold.actual.length, 0);
  const notes = [`Each column was shuffled ${SHUFFLES} times on ${formatCount(tested)} held-out rows.`];
  if (examined.length < problem.predictors.length)
    notes.push(`Only the ${MOST_COLUMNS} columns that are strongest alone were tried.`);
  const { summary, predictor } = model;
  const single = predictor.calibration ? null : predictor.members[0].fitted;
  importance.sort((a, b) => b.drop - a.drop);
  const important = importance.filter(({ drop, spread }) => drop > spread).map(({ column }) => column);
  return {
    importance,
    importanceNote: notes.join(' '),
    effects: effectsOf(problem, predictor, important, analysis.seed),
    words: tellingWords(predictor.members[0].fitted, summary.classes),
    model: single && readableModel(single, problem),
    settings: single?.settings ?? {},
    trainingRows: Math.min(...summary.members.map(({ trainingRows }) => trainingRows)),
  };
}
