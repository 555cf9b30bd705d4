// The one pipeline behind the browser, the HTTP API, the command line and the corpus build.
import { once } from '@/lib/core/memo';
import type { Notice } from '@/lib/core/notice';
import { argMax, sum } from '@/lib/core/statistics';
import { formatCount } from '@/lib/core/wording';
import { courseOf, roundSeconds, type Course } from '@/lib/evaluation/course';
import { defaultMetric } from '@/lib/evaluation/decision';
import { planFolds, type Plan } from '@/lib/evaluation/folds';
import { classShares } from '@/lib/evaluation/held-out';
import type { Metric } from '@/lib/evaluation/types';
import { assess, type Assessment } from '@/lib/evaluation/uncertainty';
import { learnerById } from '@/lib/learners/registry';
import { settleTask } from '@/lib/holdout';
import { alternativesOf, type Alternative } from '@/lib/holdout/alternatives';
import { measure } from '@/lib/measures/registry';
import { gatherInts } from '@/lib/table/rows';
import type { Task } from '@/lib/roles/types';
import type { ReadOptions, Table } from '@/lib/table/types';
import { BLEND } from './candidates';
import { DEFAULT_SEED, timeLimitOf } from './defaults';
import type { Work } from './driver';
import type { AnalysisOptions } from './options';
import type { Candidate, Description, Overview } from './report';
import type { Experiment } from './steps';
import { ENGINE_VERSION } from './version';

/** A table with every choice settled. */
export interface Analysis {
  task: Task;
  plan: Plan;
  /** Null where the algorithms do not race. */
  course: Course | null;
  options: AnalysisOptions;
  metric: Metric;
  seed: number;
  alternatives: Alternative[];
  /**
   * For rows whose subject is in the table: the same rows and classes, not grouped by subject, with the subject as
   * the last predictor. `algorithm` reaches the known-subjects alternative there.
   */
  known?: { column: string; algorithm: string; analysis(): Analysis };
}

/** The options that decide how a file is read, and so identify a parsed table. */
export function readOptionsOf(options: AnalysisOptions): ReadOptions {
  const { encoding, delimiter, skipRows, header, sheet, decimal, dateOrder, asIs, types } = options;
  const { missing, notMissing, skipRagged } = options;
  const layout = { encoding, delimiter, skipRows, header, sheet, skipRagged };
  return { ...layout, decimal, dateOrder, asIs, types, missing, notMissing };
}

export function analysisOf(task: Task, options: AnalysisOptions): Analysis {
  const seed = options.seed ?? DEFAULT_SEED;
  const plan = planFolds(task.problem, { seed, allRows: options.allRows });
  return {
    task,
    plan,
    course: courseOf(task.problem, plan),
    options,
    seed,
    metric: options.metric ?? defaultMetric(task.problem),
    alternatives: [],
  };
}

export function prepareAnalysis(table: Table, options: AnalysisOptions): Analysis {
  const task = settleTask(table, options);
  const { problem, tableRows, dataset, holdout, notices } = task;
  const analysis = analysisOf({ problem, tableRows, dataset, holdout, notices }, options);
  const { alternatives, known } = alternativesOf(task, { metric: analysis.metric, seed: analysis.seed });
  if (!known) return { ...analysis, alternatives };
  const { column, algorithm } = known;
  const knownAnalysis = once(() =>
    analysisOf(known.task(), { ...options, metric: analysis.metric, sameSubjects: true }),
  );
  return { ...analysis, alternatives, known: { column, algorithm, analysis: knownAnalysis } };
}

export function experimentOf({ task: { problem, dataset }, plan, metric, seed }: Analysis): Experiment {
  return { problem, plan, metric, seed, positive: problem.classes.indexOf(dataset.positiveClass) };
}

/** Always guessing the largest class, with each class's share as its probability. */
function baselineOf({ task: { problem }, plan, metric }: Analysis): Assessment {
  const actual = gatherInts(problem.labels, plan.testRows);
  const classCount = problem.classes.length;
  const shares = classShares(actual, classCount);
  const labels = new Int32Array(actual.length).fill(argMax(shares));
  const scores = new Float64Array(actual.length * classCount).map((_, cell) => shares[cell % classCount]);
  return assess(
    problem,
    plan.testRows,
    { classCount, actual, labels, scores, probabilities: scores },
    metric,
  );
}

function evaluationNotices({ task: { problem, dataset }, plan, metric, options }: Analysis): Notice[] {
  const notices: Notice[] = [];
  if (!options.metric && metric === 'balanced-accuracy') {
    const largest = dataset.classes[argMax(dataset.classes.map(({ rows }) => rows))];
    const share = Math.round((100 * largest.rows) / problem.rows);
    notices.push({
      code: 'imbalanced-classes',
      level: 'info',
      message: `"${largest.label}" holds ${share}% of the rows, so always guessing it would look accurate. Algorithms are ranked by balanced accuracy, where every class counts equally.`,
    });
  }
  if (plan.sampled) {
    notices.push({
      code: 'sampled-test-rows',
      level: 'info',
      message: `Every algorithm is scored on the same random ${formatCount(plan.testRows.length)} of the ${formatCount(problem.rows)} rows. Use all rows to score them all.`,
      options: ['allRows'],
    });
  }
  return notices;
}

export function overviewOf(analysis: Analysis): Overview {
  const { task, plan, course, metric, seed } = analysis;
  return {
    engineVersion: ENGINE_VERSION,
    dataset: task.dataset,
    notices: [...task.notices, ...evaluationNotices(analysis)],
    evaluation: {
      metric,
      scheme: plan.scheme,
      folds: plan.splits.length,
      seed,
      testRows: plan.testRows.length,
      sampled: plan.sampled,
      ...(course && { course }),
      baseline: baselineOf(analysis),
      holdout: task.holdout,
      alternatives: analysis.alternatives,
    },
  };
}

export function describeAnalysis(analysis: Analysis): Description {
  const { task, seed, plan } = analysis;
  return { ...overviewOf(analysis), ...measure(task.problem, { seed, allRows: plan.allRows }) };
}

/** In a race, of all the rounds that the candidate can afford. */
export function estimateSeconds({ task, plan, course }: Analysis, { algorithm, tuned }: Candidate): number {
  if (algorithm === BLEND) return 0;
  const sizes = course?.sizes.slice(0, course.seconds[algorithm].length) ?? [Infinity];
  const learner = learnerById(algorithm);
  return sum(
    sizes.map((size, round) => roundSeconds(task.problem, plan, learner, size, tuned && round === 0)),
  );
}

/** What the driver needs to run some candidates of an analysis. */
export function workOf(
  { plan, course, metric, options }: Analysis,
  candidates: Work['candidates'],
  favourites: readonly string[] = [],
): Work {
  const race = course ? { course, metric, favourites } : undefined;
  return { candidates, folds: plan.splits.length, timeLimit: timeLimitOf(options), race };
}
