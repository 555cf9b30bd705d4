// Each metric as scikit-learn defines it. Given an `influence` array, each also adds to it every row's share of the
// metric's sampling error (its first-order influence), from which intervals and paired tests follow.
import { mean, sum } from '@/lib/core/statistics';
import { sortRows } from '@/lib/table/ranks';
import { allRows, countClasses, gatherFloats, gatherInts } from '@/lib/table/rows';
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

/**
 * The share of pairs, a row of class `k` and another of its fold, that are in the right order; null without a pair.
 * The influences are DeLong, DeLong and Clarke-Pearson's (1988) placements.
 */
function classAuc({ actual, scores, classCount }: Answers, folds: Int32Array[], k: number) {
  const column = classColumn(scores, classCount, k);
  const [won, met] = [new Float64Array(actual.length), new Float64Array(actual.length)];
  for (const places of folds) {
    const labels = gatherInts(actual, places);
    const inside = countClasses(labels, classCount)[k];
    let positivesBelow = 0;
    forEachTie(gatherFloats(column, places), labels, k, ({ positives, order, from, to }) => {
      const beaten = from - positivesBelow + (to - from - positives) / 2;
      const above = inside - positivesBelow - positives / 2;
      positivesBelow += positives;
      for (let i = from; i < to; i++) {
        const isInside = labels[order[i]] === k;
        won[places[order[i]]] = isInside ? beaten : above;
        met[places[order[i]]] = isInside ? places.length - inside : inside;
      }
    });
  }
  // Each pair was counted from both its rows.
  const pairs = sum(met) / 2;
  return pairs > 0 ? { area: sum(won) / 2 / pairs, pairs, won, met } : null;
}

function placesByFold({ actual, foldOf }: Answers): Int32Array[] {
  const all = allRows(actual.length);
  return foldOf
    ? Array.from(new Set(foldOf), (fold) => all.filter((place) => foldOf[place] === fold))
    : [all];
}

/** A class with fewer rows is most likely a misspelt label, and its AUC is noise. */
const FEWEST_ROWS_FOR_AUC = 5;

/** One class against the rest, averaged. Scores are compared within a fold only, since each fold's model has its own scale. */
function auc(answers: Answers, influence?: Float64Array): number | null {
  const counts = countClasses(answers.actual, answers.classCount);
  const sizeable = [...counts.keys()].filter((k) => counts[k] >= FEWEST_ROWS_FOR_AUC);
  const classes = sizeable.length > 1 ? sizeable : [...counts.keys()].filter((k) => counts[k] > 0);
  const folds = placesByFold(answers);
  const areas: number[] = [];
  const shares = influence && new Float64Array(influence.length);
  for (const k of classes) {
    const found = classAuc(answers, folds, k);
    if (!found) continue;
    const { area, pairs, won, met } = found;
    areas.push(area);
    if (shares) for (let i = 0; i < shares.length; i++) shares[i] += (won[i] - area * met[i]) / pairs;
  }
  if (areas.length === 0) return null;
  if (influence && shares) for (let i = 0; i < shares.length; i++) influence[i] += shares[i] / areas.length;
  return mean(areas);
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
