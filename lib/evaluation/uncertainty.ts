// How far a score might move on other rows. Rows of one group count as one independent unit.
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { memoByIdentity } from '@/lib/core/memo';
import { createRandom } from '@/lib/core/random';
import { sumOfSquares } from '@/lib/core/statistics';
import { allRows, countClasses, gatherInts } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';
import { SCORERS, type Answers } from './metrics';
import { meritOf, SCORE_OF, type Interval, type Metric, type Scores } from './types';
import { criticalValue, wilsonInterval } from './wilson';

const MOST_BLOCKS = 50;

export interface Assessment extends Scores {
  /** Null where the score is undefined, or would be the same on any rows. */
  intervals: { [Key in keyof Scores]: Interval | null };
  /** The metric's error split over fixed blocks of test rows: what a paired test needs. */
  blocks: number[];
}

function sumBy(values: Float64Array, bins: Int32Array, count: number): Float64Array {
  const sums = new Float64Array(count);
  for (let i = 0; i < values.length; i++) sums[bins[i]] += values[i];
  return sums;
}

function codeUnits(groups: Int32Array, rows: Int32Array): { units: Int32Array; count: number } {
  const codes = new Map<number, number>();
  const units = gatherInts(groups, rows).map(
    (group) => codes.get(group) ?? codes.set(group, codes.size).size - 1,
  );
  return { units, count: codes.size };
}

/** Each row's unit, and each unit's block. Every result of an analysis has the same. */
const unitsOf = memoByIdentity((problem: Pick<Problem, 'groups'>) =>
  memoByIdentity((rows: Int32Array) => {
    const { groups } = problem;
    const { units, count } = groups
      ? codeUnits(groups, rows)
      : { units: allRows(rows.length), count: rows.length };
    const blockCount = Math.min(count, MOST_BLOCKS);
    const blockOfUnit = createRandom(0, 'blocks').shuffle(allRows(count).map((unit) => unit % blockCount));
    return { units, count, blockOfUnit, blockCount };
  }),
);

/** Every score with its interval. `rows` are the problem's rows that `answers` are for. */
export function assess(
  problem: Pick<Problem, 'groups'>,
  rows: Int32Array,
  answers: Answers,
  metric: Metric,
): Assessment {
  const { units, count, blockOfUnit, blockCount } = unitsOf(problem)(rows);
  const classRows = countClasses(answers.actual, answers.classCount).filter((size) => size > 0);
  // What a mean over classes is worth in rows: small classes make it far less than their number.
  const balancedRows = classRows.length ** 2 / classRows.reduce((total, size) => total + 1 / size, 0);
  const isConstant = answers.labels.every((label) => label === answers.labels[0]);

  function estimate<Value extends number | null>(
    scorer: (answers: Answers, influence: Float64Array) => Value,
  ) {
    const influence = new Float64Array(rows.length);
    const value = scorer(answers, influence);
    const errors = sumBy(influence, units, count);
    if (value === null) return { value, errors, interval: null };
    const variance = sumOfSquares(errors);
    if (scorer === SCORERS.logLoss) {
      // Symmetric in its logarithm, since a loss is positive and skewed.
      const factor = Math.exp((criticalValue(count) * Math.sqrt(variance)) / value);
      return { value, errors, interval: [value / factor, value * factor] satisfies Interval };
    }
    const hasSpread = variance > 1e-20;
    // One answer for every row has a balanced accuracy of 1/K and an AUC of 1/2 on any rows.
    const byClass = scorer === SCORERS.balancedAccuracy || scorer === SCORERS.auc;
    if (byClass && isConstant && !hasSpread && value < 1) return { value, errors, interval: null };
    // A perfect score shows no spread, so its interval rests on the number of units alone.
    const plainTrials = scorer === SCORERS.accuracy ? count : (balancedRows * count) / rows.length;
    const trials = hasSpread ? (value * (1 - value)) / variance : plainTrials;
    return { value, errors, interval: wilsonInterval(value, trials, count) };
  }
  const all = {
    accuracy: estimate(SCORERS.accuracy),
    balancedAccuracy: estimate(SCORERS.balancedAccuracy),
    macroF1: estimate(SCORERS.macroF1),
    auc: estimate(SCORERS.auc),
    logLoss: estimate(SCORERS.logLoss),
  };
  return {
    accuracy: all.accuracy.value,
    balancedAccuracy: all.balancedAccuracy.value,
    macroF1: all.macroF1.value,
    auc: all.auc.value,
    logLoss: all.logLoss.value,
    intervals: {
      accuracy: all.accuracy.interval,
      balancedAccuracy: all.balancedAccuracy.interval,
      macroF1: all.macroF1.interval,
      auc: all.auc.interval,
      logLoss: all.logLoss.interval,
    },
    blocks: Array.from(sumBy(all[SCORE_OF[metric]].errors, blockOfUnit, blockCount), (error) =>
      Number(error.toPrecision(4)),
    ),
  };
}

export interface Paired {
  score: number;
  blocks: readonly number[];
}

/** The one-sided p-value for "`a` is no better than `b`", by a paired t-test over the blocks. */
export function pairedPValue(a: Paired, b: Paired, metric: Metric): number {
  const lead = meritOf(metric, a.score - b.score);
  const count = a.blocks.length;
  if (count < 2 || lead <= 0) return 1;
  const squares = a.blocks.reduce((total, error, block) => total + (error - b.blocks[block]) ** 2, 0);
  return squares > 0 ? tCdf(-lead / Math.sqrt((squares * count) / (count - 1)), count - 1) : 0;
}
