// Quick trials of the algorithms on the user's own table. They have their own splits, and their work follows from the
// table's size alone.
import { createRandom, deriveSeed, type Random } from '@/lib/core/random';
import { sum } from '@/lib/core/statistics';
import { fitLearner, predictFitted } from '@/lib/evaluation/fitting';
import { Stopwatch } from '@/lib/evaluation/stopwatch';
import { FOLD_COUNT, sampleFrame, splitRows, type Split } from '@/lib/evaluation/folds';
import { splitScorer } from '@/lib/evaluation/split-scores';
import type { Metric } from '@/lib/evaluation/types';
import type { Learner } from '@/lib/learners/types';
import { expectedColumns } from '@/lib/features/derivation';
import { textWork } from '@/lib/features/text/size';
import { encodedWidth } from '@/lib/features/encoding';
import { allRows, countClasses, stratifiedSample, takeRows } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';
import { LARGE_ROUND } from './contenders';
import type { TrialRecord, TrialRound, TrialSchedule } from './types';

/** Raised whenever the rounds or their splits change, so that corpus builds redo them. */
export const TRIALS_REVISION = 2;

/** Work is training rows times encoded columns, and grows with the classes. Rounds stop once this much is spent. */
const WORK = 120_000;
/** A round takes at most this share of it, unless that would leave fewer than `FEWEST_TRAINING_ROWS`. */
const ROUND_SHARE = 1 / 4;
const FEWEST_TRAINING_ROWS = 250;
const MOST_TRAINING_ROWS = 2000;
const FEWEST_TEST_ROWS = 500;
/** Beyond this a round uses a random part of the columns. */
const MOST_ROUND_WORK = 600_000;
/** So much text costs about what one column costs all the algorithms. */
const CHARACTERS_A_COLUMN = 20;
const MOST_POOL_ROWS = 10_000;

/** On a small table one split says least, and costs least. */
const mostRounds = (rows: number) => (rows <= 150 ? 25 : rows <= 300 ? 20 : 10);
/** Larger trials begin with a round of this many rows. */
const SCREENING_ROWS = 500;

export interface Trials {
  schedule: TrialSchedule;
  /** The rows and columns that the rounds draw on. */
  pool: Problem;
  splits: Split[];
  seed: number;
}

function roundsFor(rows: number, workPerRow: number): TrialRound[] {
  const wholeTest = Math.ceil(rows / FOLD_COUNT);
  const affordable = Math.max(FEWEST_TRAINING_ROWS, Math.floor((ROUND_SHARE * WORK) / workPerRow));
  const size = Math.min(rows - Math.floor(rows / FOLD_COUNT), affordable, MOST_TRAINING_ROWS);
  const round = (trainingRows: number) => ({
    trainingRows,
    testRows: Math.min(wholeTest, Math.max(FEWEST_TEST_ROWS, trainingRows)),
  });
  const sizes = Array<number>(Math.ceil(WORK / (size * workPerRow))).fill(size);
  return (size > LARGE_ROUND ? [SCREENING_ROWS, ...sizes] : sizes).slice(0, mostRounds(rows)).map(round);
}

/** A copy of some rows, so that no learner sorts a whole large column. */
function poolOf(problem: Problem, workPerRow: number, random: Random): Problem {
  const share = MOST_ROUND_WORK / (workPerRow * Math.min(problem.rows, FEWEST_TRAINING_ROWS));
  const count = Math.ceil(share * problem.predictors.length);
  const predictors = share < 1 ? random.shuffle([...problem.predictors]).slice(0, count) : problem.predictors;
  const rows = stratifiedSample(problem, allRows(problem.rows), MOST_POOL_ROWS, random);
  return takeRows({ ...problem, predictors }, rows);
}

/** Forward splits have nothing random in them, so each set is cut from other rows, and the latest goes first. */
function drawSplits(pool: Problem, random: Random): Split[] {
  const rows = allRows(pool.rows);
  if (!pool.times) return splitRows(pool, rows, random);
  return splitRows(pool, stratifiedSample(pool, rows, Math.ceil(0.9 * pool.rows), random), random).reverse();
}

export function planTrials(problem: Problem, seed: number): Trials {
  const random = createRandom(seed, 'trials');
  const classCount = problem.classes.length;
  const workPerRow =
    encodedWidth(expectedColumns(problem.predictors, classCount), classCount) *
      (classCount === 2 ? 1 : Math.sqrt(classCount)) +
    textWork(problem.predictors, classCount) / CHARACTERS_A_COLUMN;
  const pool = poolOf(problem, workPerRow, random);
  const waiting: Split[] = [];
  const played = roundsFor(problem.rows, workPerRow).flatMap(({ trainingRows, testRows }) => {
    if (waiting.length === 0) waiting.push(...drawSplits(pool, random));
    const whole = waiting.shift();
    if (!whole) return [];
    const split = {
      train: sampleFrame(pool, whole.train, trainingRows, random),
      test: sampleFrame(pool, whole.test, testRows, random),
    };
    return {
      split,
      round: { trainingRows: split.train.rows.length, testRows: split.test.rows.length },
    };
  });
  const inverseShares = Array.from(
    countClasses(problem.labels, classCount),
    (count) => problem.rows / Math.max(1, count),
  );
  const balance = Number((classCount ** 2 / sum(inverseShares)).toPrecision(3));
  return {
    schedule: { rows: problem.rows, balance, rounds: played.map(({ round }) => round) },
    pool,
    splits: played.map(({ split }) => split),
    seed,
  };
}

/** Fits and predicts once; `score` then gives any metric. */
export function runTrial({ pool, splits, seed }: Trials, learner: Learner, round: number) {
  const context = { problem: pool, seed: deriveSeed(seed, 'trial', round), stopwatch: new Stopwatch() };
  const split = splits[round];
  const fitted = fitLearner(context, learner, split.train, learner.defaults);
  const prediction = predictFitted(fitted, split.test, context.stopwatch);
  return {
    seconds: context.stopwatch.seconds,
    score: (metric: Metric) => Number(splitScorer(pool, [split])([prediction], learner, metric).toFixed(4)),
  };
}

/** Every round under every metric, for the corpus. */
export function recordTrials(trials: Trials, learner: Learner): TrialRecord {
  const rounds = trials.splits.map((_, round) => runTrial(trials, learner, round));
  return {
    accuracy: rounds.map(({ score }) => score('accuracy')),
    balancedAccuracy: rounds.map(({ score }) => score('balanced-accuracy')),
    auc: rounds.map(({ score }) => score('auc')),
    seconds: rounds.map(({ seconds }) => Number(seconds.toPrecision(1))),
  };
}
