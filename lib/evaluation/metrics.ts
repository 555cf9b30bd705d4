// Each metric as scikit-learn defines it. Given an `influence` array, each also adds to it every row's share of the
// metric's sampling error (its first-order influence), from which intervals and paired tests follow.
import { sum } from '@/lib/core/statistics';
import { sortRows } from '@/lib/table/ranks';
import { countClasses } from '@/lib/table/rows';
import type { Scores } from './types';

/** Answers for some rows, beside the truth. */
export interface Answers {
  readonly classCount: number;
  readonly actual: Int32Array;
  readonly labels: Int32Array;
  /** Row by row, one for each class. */
  readonly scores: ArrayLike<number>;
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
  influence?.forEach((_, i) => (influence[i] += (Number(actual[i] === labels[i]) - value) / actual.length));
  return value;
}

/** Mean recall over the classes that occur. */
function balancedAccuracy(answers: Answers, influence?: Float64Array): number {
  const { actual, labels, classCount } = answers;
  const counts = countClasses(actual, classCount);
  const recalls = Array.from(countHits(answers), (hits, k) => (counts[k] > 0 ? hits / counts[k] : 0));
  const present = counts.filter((count) => count > 0).length;
  influence?.forEach((_, i) => {
    influence[i] += (Number(actual[i] === labels[i]) - recalls[actual[i]]) / (counts[actual[i]] * present);
  });
  return sum(recalls) / present;
}

/** Mean F1 over the classes that occur or are predicted. */
function macroF1(answers: Answers, influence?: Float64Array): number {
  const { actual, labels, classCount } = answers;
  const predicted = countClasses(labels, classCount);
  const mentions = countClasses(actual, classCount).map((count, k) => count + predicted[k]);
  const f1 = Array.from(countHits(answers), (hits, k) => (mentions[k] > 0 ? (2 * hits) / mentions[k] : 0));
  const present = mentions.filter((count) => count > 0).length;
  influence?.forEach((_, i) => {
    const hit = Number(actual[i] === labels[i]);
    influence[i] +=
      ((hit - f1[actual[i]]) / mentions[actual[i]] + (hit - f1[labels[i]]) / mentions[labels[i]]) / present;
  });
  return sum(f1) / present;
}

/** Rows that share a score for one class, as a stretch `from`..`to` of `order`. */
export interface Tie {
  score: number;
  positives: number;
  order: Int32Array;
  from: number;
  to: number;
}

/** Visits the rows by ascending score for one class. The visitor must not keep the object it is given. */
export function forEachTie(
  { actual, scores, classCount }: Answers,
  positive: number,
  visit: (tie: Tie) => void,
): void {
  const column = new Float64Array(actual.length);
  for (let i = 0; i < column.length; i++) column[i] = scores[i * classCount + positive];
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

/** One class against the rest, averaged. The influences are DeLong, DeLong and Clarke-Pearson's (1988) placements. */
function auc(answers: Answers, influence?: Float64Array): number | null {
  const { actual, classCount } = answers;
  const counts = countClasses(actual, classCount);
  const present = [...counts.keys()].filter((k) => counts[k] > 0);
  if (present.length < 2) return null;
  let total = 0;
  for (const k of present) {
    const pairs = counts[k] * (actual.length - counts[k]);
    let [positivesBelow, won] = [0, 0];
    forEachTie(answers, k, ({ positives, order, from, to }) => {
      const beaten = from - positivesBelow + (to - from - positives) / 2;
      const above = counts[k] - positivesBelow - positives / 2;
      won += positives * beaten;
      positivesBelow += positives;
      if (!influence) return;
      for (let i = from; i < to; i++)
        influence[order[i]] += (actual[order[i]] === k ? beaten : above) / (pairs * present.length);
    });
    const area = won / pairs;
    const [inside, outside] = [area / counts[k], area / (actual.length - counts[k])];
    if (influence)
      for (let i = 0; i < actual.length; i++)
        influence[i] -= (actual[i] === k ? inside : outside) / present.length;
    total += area;
  }
  return total / present.length;
}

export const SCORERS = { accuracy, balancedAccuracy, macroF1, auc } satisfies {
  [Key in keyof Scores]: (answers: Answers, influence?: Float64Array) => Scores[Key];
};
