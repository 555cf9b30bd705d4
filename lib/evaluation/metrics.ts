// Each metric as scikit-learn defines it. Given an `influence` array, each also adds to it every row's share of the
// metric's sampling error (its first-order influence), from which intervals and paired tests follow.
import { mean, oneIfEqual, sum } from '@/lib/core/statistics';
import { sortRows } from '@/lib/table/ranks';
import { countClasses } from '@/lib/table/rows';
import { auc } from './auc';
import { orChance, SCORE_OF, type Metric, type Scores } from './types';

/** Answers for some rows, beside the truth. */
export interface Answers {
  readonly classCount: number;
  readonly actual: Int32Array;
  readonly labels: Int32Array;
  /** Row by row, one for each class. Only their order counts. */
  readonly scores: ArrayLike<number>;
  /** Laid out likewise, and never 0. */
  readonly probabilities: ArrayLike<number>;
  /** The fold of each row, where several models gave the answers. */
  readonly foldOf?: Int32Array;
}

function countHits({ actual, labels, classCount }: Answers): Int32Array {
  const hits = new Int32Array(classCount);
  for (let i = 0; i < actual.length; i++) if (actual[i] === labels[i]) hits[actual[i]]++;
  return hits;
}

function accuracy({ actual, labels }: Answers, influence?: Float64Array): number {
  let hits = 0;
  for (let i = 0; i < actual.length; i++) if (actual[i] === labels[i]) hits++;
  const value = hits / actual.length;
  for (let i = 0; influence && i < actual.length; i++)
    influence[i] += (oneIfEqual(actual[i], labels[i]) - value) / actual.length;
  return value;
}

/** Mean recall over the classes that occur. */
function balancedAccuracy(answers: Answers, influence?: Float64Array): number {
  const { actual, labels, classCount } = answers;
  const counts = countClasses(actual, classCount);
  const recalls = Array.from(countHits(answers), (hits, k) => (counts[k] > 0 ? hits / counts[k] : 0));
  const present = counts.filter((count) => count > 0).length;
  for (let i = 0; influence && i < actual.length; i++) {
    influence[i] += (oneIfEqual(actual[i], labels[i]) - recalls[actual[i]]) / (counts[actual[i]] * present);
  }
  return sum(recalls) / present;
}

/** Mean F1 over the classes that occur or are predicted. */
function macroF1(answers: Answers, influence?: Float64Array): number {
  const { actual, labels, classCount } = answers;
  const predicted = countClasses(labels, classCount);
  const mentions = countClasses(actual, classCount).map((count, k) => count + predicted[k]);
  const f1 = Array.from(countHits(answers), (hits, k) => (mentions[k] > 0 ? (2 * hits) / mentions[k] : 0));
  const present = mentions.filter((count) => count > 0).length;
  for (let i = 0; influence && i < actual.length; i++) {
    const hit = oneIfEqual(actual[i], labels[i]);
    influence[i] +=
      ((hit - f1[actual[i]]) / mentions[actual[i]] + (hit - f1[labels[i]]) / mentions[labels[i]]) / present;
  }
  return sum(f1) / present;
}

/** Rows that share a score, as a stretch `from`..`to` of `order`. */
export interface Tie {
  score: number;
  positives: number;
  order: Int32Array;
  from: number;
  to: number;
}

/** One class's scores. */
export function classColumn(scores: ArrayLike<number>, classCount: number, k: number): Float64Array {
  const column = new Float64Array(scores.length / classCount);
  for (let i = 0; i < column.length; i++) column[i] = scores[i * classCount + k];
  return column;
}

/** Visits the rows by ascending score. The visitor must not keep the object it is given. */
export function forEachTie(
  column: Float64Array,
  actual: Int32Array,
  positive: number,
  visit: (tie: Tie) => void,
): void {
  const order = sortRows(column);
  const tie = { score: 0, positives: 0, order, from: 0, to: 0 };
  for (; tie.from < order.length; tie.from = tie.to) {
    tie.score = column[order[tie.from]];
    for (tie.positives = 0; tie.to < order.length && column[order[tie.to]] === tie.score; tie.to++) {
      if (actual[order[tie.to]] === positive) tie.positives++;
    }
    visit(tie);
  }
}

function logLoss({ actual, probabilities, classCount }: Answers, influence?: Float64Array): number {
  const losses = new Float64Array(actual.length);
  for (let i = 0; i < losses.length; i++) losses[i] = -Math.log(probabilities[i * classCount + actual[i]]);
  const value = mean(losses);
  if (influence) for (let i = 0; i < losses.length; i++) influence[i] += (losses[i] - value) / losses.length;
  return value;
}

/** The mean precision at which the rows of one class are found, going down its probabilities. Null if it has none. */
export function averagePrecision(
  { actual, probabilities, classCount }: Answers,
  positive: number,
): number | null {
  const all = countClasses(actual, classCount)[positive];
  let [found, total] = [all, 0];
  forEachTie(classColumn(probabilities, classCount, positive), actual, positive, ({ positives, from }) => {
    total += (positives * found) / (actual.length - from);
    found -= positives;
  });
  return all > 0 ? total / all : null;
}

export const SCORERS = { accuracy, balancedAccuracy, macroF1, auc, logLoss } satisfies {
  [Key in keyof Scores]-?: (answers: Answers, influence?: Float64Array) => Scores[Key];
};

export function scoreAnswers(answers: Answers, metric: Metric): number {
  return orChance(SCORERS[SCORE_OF[metric]](answers));
}
