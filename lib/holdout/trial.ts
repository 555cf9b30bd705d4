// Quick cross-validations on a sample, and whether two of them differ by more than noise. The check's seed is fixed,
// so the kind of folds never depends on the user's.
import { createRandom } from '@/lib/core/random';
import { runFold } from '@/lib/evaluation/cross-validation';
import { defaultMetric, judge, needsCalibration, poolAnswers } from '@/lib/evaluation/decision';
import { splitRows, type Split } from '@/lib/evaluation/folds';
import { heldOutOfPlan } from '@/lib/evaluation/held-out';
import { scoreAnswers, SCORERS, type Answers } from '@/lib/evaluation/metrics';
import { meritOf, orChance, SCORE_OF, type Metric } from '@/lib/evaluation/types';
import { naiveBayes } from '@/lib/learners/naive-bayes';
import { oner } from '@/lib/learners/oner';
import { randomForest } from '@/lib/learners/random-forest';
import type { Learner } from '@/lib/learners/types';
import { sampleGroups, sampleRows } from '@/lib/roles/sampling';
import type { Task } from '@/lib/roles/types';
import { argMax } from '@/lib/core/statistics';
import { allRows, countClasses, gatherInts } from '@/lib/table/rows';
import type { Column, Problem } from '@/lib/table/types';

const MOST_COLUMNS = 24;
/** A difference counts from this size, and from this many standard errors. */
const GAP = { size: 0.03, errors: 3 };

export const QUICK_FOREST: Learner = { ...randomForest, defaults: { ...randomForest.defaults, trees: 12 } };
/** The forest's encoding pools rare levels. The other two can look up a subject with one row among thousands. */
export const LOOKUPS: readonly Learner[] = [naiveBayes, QUICK_FOREST, oner];

export interface Trial {
  learner: Learner;
  metric: Metric;
  score: number;
  /** For the `rows` that were tested. */
  answers: Answers & { rows: Int32Array };
}

/** The task's problem with only its strongest predictors. */
export function narrowed({ problem, dataset }: Task): Problem {
  const strengths = new Map(dataset.columns.map(({ name, strength }) => [name, strength ?? 0]));
  const strengthOf = ({ name }: Column) => strengths.get(name) ?? 0;
  const predictors = problem.predictors
    .toSorted((a, b) => strengthOf(b) - strengthOf(a))
    .slice(0, MOST_COLUMNS);
  return { ...problem, predictors };
}

/** With `column` as its last predictor, or without it. */
export function withColumn(problem: Problem, column: Column, present = true): Problem {
  const others = problem.predictors.filter(({ name }) => name !== column.name);
  return { ...problem, predictors: present ? [...others, column] : others };
}

/** A time column that orders the folds gives at most its hour, weekday and month. Otherwise it gives its value too. */
export function withTime(problem: Problem, column: Column, times: Float64Array | null): Problem {
  const predictor = problem.predictors.find(({ name }) => name === column.name);
  if (predictor?.type !== 'date' || !predictor.cycles)
    return { ...withColumn(problem, column, !times), times };
  return { ...withColumn(problem, { ...predictor, cycles: times ? 'alone' : 'beside' }), times };
}

/** Rows for a trial, by whole groups. */
export function trialRows({ rows, groups }: Problem): Int32Array {
  return groups ? sampleGroups(groups, groups[argMax(groups)] + 1).rows : sampleRows(rows);
}

export function splitsOf(problem: Problem, seed = 0): Split[] {
  return splitRows(problem, allRows(problem.rows), createRandom(seed, 'folds'));
}

interface TrialOptions {
  learners?: readonly Learner[];
  metric?: Metric;
  splits?: Split[];
  /** With an analysis's seed, a table that needs no sample gets that analysis's folds. */
  seed?: number;
}

/** The best of the learners on the problem's own folds. Null where there is nothing to fit or to test. */
export function runTrial(problem: Problem, options: TrialOptions = {}): Trial | null {
  const {
    learners = [QUICK_FOREST],
    metric = defaultMetric(problem),
    seed = 0,
    splits = splitsOf(problem, seed),
  } = options;
  if (splits.length === 0 || problem.predictors.length === 0) return null;
  const testRows = Int32Array.from(splits.flatMap(({ test }) => [...test.rows])).sort();
  const plan = {
    scheme: problem.times ? 'forward' : 'given',
    splits,
    testRows,
    sampled: false,
    allRows: true,
  } as const;
  const heldOut = heldOutOfPlan(problem, plan);
  const trials = learners.map((learner) => {
    const folds = splits.map((_, fold) => runFold(problem, plan, learner, fold, { metric, seed }));
    const pooled = needsCalibration(metric)
      ? judge(heldOut, folds, learner, metric)
      : poolAnswers(heldOut, folds);
    const answers = { ...pooled, rows: heldOut.rows };
    return { learner, metric, answers, score: scoreAnswers(answers, metric) };
  });
  return trials[argMax(trials.map(({ score }) => meritOf(metric, score)))];
}

function scoresAt(scores: ArrayLike<number>, places: Int32Array, classCount: number): Float64Array {
  const taken = new Float64Array(places.length * classCount);
  for (let i = 0; i < places.length; i++) {
    for (let k = 0; k < classCount; k++) taken[i * classCount + k] = scores[places[i] * classCount + k];
  }
  return taken;
}

/** A trial's score on some of its rows, and each row's share of the score's error. */
function scoreOn({ answers }: Trial, tested: ReadonlySet<number>, metric: Metric) {
  const { classCount, rows } = answers;
  const places = allRows(rows.length).filter((place) => tested.has(rows[place]));
  const [scores, probabilities] = [answers.scores, answers.probabilities].map((all) =>
    all.length > 0 ? scoresAt(all, places, classCount) : all,
  );
  const [actual, labels] = [answers.actual, answers.labels].map((all) => gatherInts(all, places));
  const influence = new Float64Array(places.length);
  const foldOf = answers.foldOf && gatherInts(answers.foldOf, places);
  const score = SCORERS[SCORE_OF[metric]](
    { classCount, actual, labels, scores, probabilities, foldOf },
    influence,
  );
  return { influence, score: meritOf(metric, orChance(score)) };
}

/** Whether `easy` beats `hard` by more than noise on the rows that both tested. */
export function flatters(easy: Trial | null, hard: Trial | null, size = GAP.size): boolean {
  if (!easy || !hard) return false;
  // Holding out a code of the class scores below guessing, which is no sign that shuffled folds score above it.
  const { actual, classCount } = easy.answers;
  const guessing = Math.max(...countClasses(actual, classCount)) / actual.length;
  if (easy.metric === 'accuracy' && easy.score < guessing + GAP.size) return false;
  const testedEasy = new Set(easy.answers.rows);
  const tested = new Set(hard.answers.rows.filter((row) => testedEasy.has(row)));
  // A rare class makes balanced accuracy too noisy to show what AUC still can.
  const metrics: Metric[] = easy.metric === 'balanced-accuracy' ? [easy.metric, 'auc'] : [easy.metric];
  return metrics.some((metric) => {
    const [a, b] = [easy, hard].map((trial) => scoreOn(trial, tested, metric));
    const variance = a.influence.reduce((total, error, at) => total + (error - b.influence[at]) ** 2, 0);
    return (
      a.score - b.score >= Math.max(metric === 'auc' ? 2 * size : size, GAP.errors * Math.sqrt(variance))
    );
  });
}
