// The one pipeline behind the browser, the HTTP API, the command line and the corpus build.
import type { Notice } from '@/lib/core/notice';
import { argMax, sum } from '@/lib/core/statistics';
import { formatCount } from '@/lib/core/wording';
import { crossValidate, type OutOfFold } from '@/lib/evaluation/cross-validation';
import { defaultMetric } from '@/lib/evaluation/decision';
import { diagnose } from '@/lib/evaluation/diagnostics';
import { planFolds, type Plan } from '@/lib/evaluation/folds';
import { SCORE_OF, type Metric } from '@/lib/evaluation/types';
import { assess, type Assessment } from '@/lib/evaluation/uncertainty';
import { estimateFoldSeconds, foldShape } from '@/lib/evaluation/workload';
import { LEARNERS, learnerById } from '@/lib/learners/registry';
import type { Settings } from '@/lib/learners/types';
import { measure } from '@/lib/measures/registry';
import { prepareTask } from '@/lib/roles/task';
import { countClasses, gatherInts } from '@/lib/table/rows';
import type { Task } from '@/lib/roles/types';
import type { ReadOptions, Table } from '@/lib/table/types';
import { DEFAULT_SEED } from './defaults';
import type { AnalysisOptions } from './options';
import type { AlgorithmRun, Candidate, Description, Overview } from './report';
import { ENGINE_VERSION } from './version';

/** A table with every choice settled. */
export interface Analysis {
  task: Task;
  plan: Plan;
  options: AnalysisOptions;
  metric: Metric;
  seed: number;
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
  return { task, plan, options, seed, metric: options.metric ?? defaultMetric(task.problem) };
}

export function prepareAnalysis(table: Table, options: AnalysisOptions): Analysis {
  return analysisOf(prepareTask(table, options), options);
}

/** What the options ask to run: the defaults, then any tuned versions. */
export function candidatesOf(options: AnalysisOptions): Candidate[] {
  const learners = options.algorithms ? [...new Set(options.algorithms)].map(learnerById) : LEARNERS;
  return [
    ...learners.map(({ id }) => ({ algorithm: id, tuned: false })),
    ...learners.filter(({ grid }) => options.tune && grid).map(({ id }) => ({ algorithm: id, tuned: true })),
  ];
}

function baselineOf({ task: { problem }, plan, metric }: Analysis): Assessment {
  const actual = gatherInts(problem.labels, plan.testRows);
  const classCount = problem.classes.length;
  const labels = new Int32Array(actual.length).fill(argMax(countClasses(actual, classCount)));
  const scores = new Uint8Array(actual.length * classCount);
  return assess(problem, plan.testRows, { classCount, actual, labels, scores }, metric);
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
  const { task, plan, metric, seed } = analysis;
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
      baseline: baselineOf(analysis),
    },
  };
}

export function describeAnalysis(analysis: Analysis): Description {
  const { task, seed, plan } = analysis;
  return { ...overviewOf(analysis), ...measure(task.problem, { seed, allRows: plan.allRows }) };
}

export function estimateSeconds({ task, plan }: Analysis, { algorithm, tuned }: Candidate): number {
  const learner = learnerById(algorithm);
  return sum(
    plan.splits.map((_, fold) =>
      estimateFoldSeconds(learner, foldShape(task.problem, plan, learner, fold), tuned),
    ),
  );
}

function commonest(choices: Settings[]): Settings {
  const keys = choices.map((settings) => JSON.stringify(settings));
  return choices[argMax(keys.map((key) => keys.filter((other) => other === key).length))];
}

export function positiveIndex({ problem, dataset }: Task): number {
  return problem.classes.indexOf(dataset.positiveClass);
}

/** Scores a candidate's out-of-fold answers. */
export function summariseRun(
  { task, metric }: Analysis,
  { algorithm, tuned }: Candidate,
  answers: OutOfFold,
): AlgorithmRun {
  const { rows, labels, seconds, sample, warnings, settings } = answers;
  const assessment = assess(task.problem, rows, answers, metric);
  const scoreKind = learnerById(algorithm).givesMargins ? 'margin' : 'probability';
  return {
    result: {
      algorithm,
      tuned,
      status: 'done',
      score: assessment[SCORE_OF[metric]] ?? 0.5,
      seconds,
      settings: commonest(settings),
      ...(tuned && { foldSettings: settings }),
      sample,
      warnings,
      ...assessment,
    },
    diagnostics: diagnose(answers, task.problem.classes, positiveIndex(task), scoreKind),
    outOfFold: { rows, labels, scores: new Float32Array(answers.scores) },
  };
}

export function runCandidate(analysis: Analysis, candidate: Candidate): AlgorithmRun {
  const { task, plan, metric, seed } = analysis;
  const options = { metric, seed, tuned: candidate.tuned };
  return summariseRun(
    analysis,
    candidate,
    crossValidate(task.problem, plan, learnerById(candidate.algorithm), options),
  );
}
