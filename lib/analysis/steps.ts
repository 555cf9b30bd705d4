// The small steps that an analysis is made of. Each takes and gives plain data, so any thread or process can do it.
import { argMax, sum } from '@/lib/core/statistics';
import { blend } from '@/lib/evaluation/blend';
import { calibrate } from '@/lib/evaluation/calibration';
import { poolFolds, runFold, train, type FoldOutcome } from '@/lib/evaluation/cross-validation';
import type { Judged } from '@/lib/evaluation/decision';
import { diagnose } from '@/lib/evaluation/diagnostics';
import type { Plan } from '@/lib/evaluation/folds';
import { heldOutOfPlan, poolLabels } from '@/lib/evaluation/held-out';
import { averagePrecision, SCORERS } from '@/lib/evaluation/metrics';
import { scoreOf, type Metric } from '@/lib/evaluation/types';
import { assess } from '@/lib/evaluation/uncertainty';
import { learnerById } from '@/lib/learners/registry';
import type { Settings } from '@/lib/learners/types';
import { allRows } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';
import { BLEND } from './candidates';
import type { AlgorithmRun, Candidate, DoneResult, LearningPoint } from './report';

/** What every step of one analysis works on. */
export interface Experiment {
  problem: Problem;
  plan: Plan;
  metric: Metric;
  seed: number;
  /** The positive class's index. */
  positive: number;
}

/** An untuned result, as the blend needs it. */
export interface Ingredient {
  algorithm: string;
  probabilities: Float32Array;
}

function commonest(choices: Settings[]): Settings {
  const keys = choices.map((settings) => JSON.stringify(settings));
  return choices[argMax(keys.map((key) => keys.filter((other) => other === key).length))];
}

type Particulars = Omit<DoneResult, keyof ReturnType<typeof assess> | 'status' | 'score'>;

function runOf(
  { problem, plan, metric, positive }: Experiment,
  answers: Judged,
  own: Particulars,
): AlgorithmRun {
  const { algorithm, tuned, ...particulars } = own;
  const assessment = assess(problem, plan.testRows, answers, metric);
  // A learner's folds each have a calibration of their own, which would split its few distinct scores apart.
  const delivered = own.members ? answers.probabilities : calibrate(answers.calibration, answers.scores);
  return {
    result: {
      algorithm,
      tuned,
      status: 'done',
      score: scoreOf(assessment, metric),
      ...particulars,
      ...assessment,
      averagePrecision: averagePrecision(answers, positive),
      calibration: answers.calibration,
    },
    diagnostics: diagnose(answers, delivered, problem.classes, positive),
    outOfFold: {
      rows: plan.testRows,
      labels: answers.labels,
      probabilities: new Float32Array(answers.probabilities),
    },
  };
}

const STEPS = {
  /** Fits one algorithm on one fold, and answers its test rows. */
  fold(
    { problem, plan, metric, seed }: Experiment,
    input: Candidate & { fold: number; settings?: Settings; mostRows?: number },
  ) {
    const { algorithm, fold, ...options } = input;
    return runFold(problem, plan, learnerById(algorithm), fold, { metric, seed, ...options });
  },

  /** After all of an algorithm's folds: pools, calibrates and scores their answers. `earlier` are a race's rounds. */
  score(
    experiment: Experiment,
    input: Candidate & { outcomes: FoldOutcome[]; earlier?: LearningPoint[] },
  ): AlgorithmRun {
    const { algorithm, tuned, outcomes, earlier } = input;
    const { problem, plan, metric } = experiment;
    const answers = poolFolds(problem, plan, learnerById(algorithm), outcomes, metric);
    const { seconds, settings, sample, warnings } = answers;
    const chosen = { settings: commonest(settings), ...(tuned && { foldSettings: settings }) };
    const labels = poolLabels(
      heldOutOfPlan(problem, plan),
      outcomes.map((outcome) => outcome.labels),
    );
    const plain = metric === 'balanced-accuracy' && {
      plainAccuracy: SCORERS.accuracy({ ...answers, labels }),
    };
    const run = runOf(experiment, answers, {
      algorithm,
      tuned,
      seconds,
      ...chosen,
      ...plain,
      sample,
      warnings,
    });
    if (!earlier) return run;
    const { score, logLoss = 0 } = run.result;
    const trainingRows = Math.max(...outcomes.map((outcome) => outcome.trainingRows));
    const learningCurve = [...earlier, { trainingRows, score, logLoss, seconds }];
    return {
      ...run,
      result: { ...run.result, learningCurve, seconds: sum(learningCurve.map((point) => point.seconds)) },
    };
  },

  /** After the scores of its ingredients. */
  blend(experiment: Experiment, { ingredients }: { ingredients: Ingredient[] }) {
    const start = performance.now();
    const { problem, plan, metric } = experiment;
    const probabilities = ingredients.map((each) => each.probabilities);
    const answers = blend(heldOutOfPlan(problem, plan), probabilities, metric);
    const members = ingredients
      .map(({ algorithm }, index) => ({ algorithm, weight: answers.weights[index] }))
      .filter(({ weight }) => weight > 0)
      .sort((a, b) => b.weight - a.weight);
    const seconds = (performance.now() - start) / 1000;
    const own = { seconds, settings: {}, members, sample: null, warnings: [] };
    return runOf(experiment, answers, { algorithm: BLEND, tuned: false, ...own });
  },

  /** Fits one algorithm with no rows held out, for the model that is handed over. */
  fit(
    { problem, metric, seed }: Experiment,
    { algorithm, ...options }: { algorithm: string; settings: Settings; mostRows: number },
  ) {
    const everything = { columns: problem.predictors, rows: allRows(problem.rows) };
    const { fitted, trainingRows } = train(problem, everything, learnerById(algorithm), {
      metric,
      seed,
      ...options,
    });
    return { fitted, trainingRows };
  },
};

export type StepName = keyof typeof STEPS;
export type StepOutput<Name extends StepName> = ReturnType<(typeof STEPS)[Name]>;
export interface Step<Name extends StepName = StepName> {
  name: Name;
  input: Parameters<(typeof STEPS)[Name]>[1];
}

export function performStep<Name extends StepName>(
  experiment: Experiment,
  step: Step<Name>,
): StepOutput<Name> {
  const perform = STEPS[step.name] as (experiment: Experiment, input: unknown) => StepOutput<Name>;
  return perform(experiment, step.input);
}
