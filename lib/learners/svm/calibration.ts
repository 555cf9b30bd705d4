// Probabilities for an SVM: a sigmoid for each class, fitted to the margins of rows that inner machines did not see.
//
// Where one class dwarfs the rest, a machine gives nearly every row the margin -1, and no sigmoid can make that useful.
// The inner machines then train on fewer of that class's rows, and their mean margin replaces the full machine's (after
// Wallace and Dahabreh, 2014, Improving class probability estimates for imbalanced data). The sigmoids still see the
// true class shares.
import { createRandom, type Random } from '@/lib/core/random';
import { allRows, countClasses, gatherFloats, gatherInts } from '@/lib/table/rows';
import type { Matrix } from '@/lib/table/types';
import { groupByClass } from '../class-groups';
import { normaliseRows, sigmoid } from '../probabilities';
import type { Settings, Training } from '../types';
import { fitClassifiers, type Classifier } from './classifier';
import { UNCONTESTED } from './contests';
import { fitSigmoid, type Sigmoid } from './platt';

const FOLDS = 3;
/** Folds are skipped once every class has this many held-out rows. */
const ENOUGH_HELD_OUT = 200;
/** The largest class is thinned from this multiple of the next largest, down to the second multiple. */
const THIN_FROM = 3;
const THIN_TO = 2;
/** Keeps a row's probabilities from all being zero. */
const LEAST_PROBABILITY = 1e-200;

/** Turns the full machine's margins for the test rows into probabilities. */
export type Calibrator = (margins: Float64Array, test: Matrix) => Float64Array;

function takeMatrix({ columns }: Matrix, rows: Int32Array): Matrix {
  return { rows: rows.length, columns: columns.map((values) => gatherFloats(values, rows)) };
}

/** Stratified splits whose training parts have at most `mostOfAClass` rows of a class. */
function splitRows(
  { labels, classCount }: Training<Matrix>,
  folds: number,
  mostOfAClass: number,
  random: Random,
) {
  const shuffled = random.shuffle(allRows(labels.length));
  const dealt = gatherInts(shuffled, groupByClass(gatherInts(labels, shuffled), classCount).rowOf);
  return Array.from({ length: folds }, (_, fold) => {
    const taken = new Int32Array(classCount);
    const rest = random.shuffle(dealt.filter((_, place) => place % FOLDS !== fold));
    return {
      held: dealt.filter((_, place) => place % FOLDS === fold),
      train: rest.filter((row) => taken[labels[row]]++ < mostOfAClass).sort(),
    };
  }).filter(({ held, train }) => held.length > 0 && train.length > 0);
}

/** The sigmoid of class `k`, from the folds in which it had a contest. */
function sigmoidOf(
  k: number,
  counts: Int32Array,
  rows: number,
  folds: { labels: Int32Array; margins: Float64Array }[],
): Sigmoid {
  const margins = new Float64Array(rows);
  const hits = new Uint8Array(rows);
  let count = 0;
  for (const fold of folds) {
    if (Math.abs(fold.margins[k]) === UNCONTESTED) continue;
    for (let i = 0; i < fold.labels.length; i++, count++) {
      margins[count] = fold.margins[i * counts.length + k];
      hits[count] = Number(fold.labels[i] === k);
    }
  }
  return fitSigmoid(margins.subarray(0, count), hits.subarray(0, count), counts[k] / rows);
}

/** Each class's mean margin over the classifiers that had a contest for it. */
function meanMargins(classifiers: Classifier[], test: Matrix, otherwise: Float64Array): Float64Array {
  const all = classifiers.map((classify) => classify(test).scores);
  return otherwise.map((margin, cell) => {
    let total = 0;
    let count = 0;
    for (const margins of all) {
      if (Math.abs(margins[cell]) === UNCONTESTED) continue;
      total += margins[cell];
      count++;
    }
    return count > 0 ? total / count : margin;
  });
}

/** A calibrator for each candidate. */
export function fitCalibrators(training: Training<Matrix>, candidates: readonly Settings[]): Calibrator[] {
  const { input, labels, classCount, seed } = training;
  const counts = countClasses(labels, classCount);
  const sizes = counts
    .filter((count) => count > 0)
    .sort()
    .reverse();
  const thinned = sizes.length > 1 && sizes[0] >= THIN_FROM * sizes[1];
  const splits = splitRows(
    training,
    thinned ? FOLDS : Math.min(FOLDS, Math.ceil((FOLDS * ENOUGH_HELD_OUT) / sizes[sizes.length - 1])),
    thinned ? (THIN_TO * sizes[1] * (FOLDS - 1)) / FOLDS : Infinity,
    createRandom(seed, 'calibration'),
  );
  const folds = splits.map(({ train, held }) => ({
    classifiers: fitClassifiers(
      { ...training, input: takeMatrix(input, train), labels: gatherInts(labels, train) },
      candidates,
    ),
    held: takeMatrix(input, held),
    labels: gatherInts(labels, held),
  }));
  return candidates.map((_, index) => {
    const classifiers = folds.map((fold) => fold.classifiers[index]);
    const heldOut = folds.map(({ labels, held }, fold) => ({
      labels,
      margins: classifiers[fold](held).scores,
    }));
    const sigmoids = Array.from(counts, (_, k) => sigmoidOf(k, counts, input.rows, heldOut));
    return (margins, test) => {
      const weights = (thinned ? meanMargins(classifiers, test, margins) : margins).map((margin, cell) => {
        const { centre, slope, intercept } = sigmoids[cell % classCount];
        return counts[cell % classCount] > 0
          ? LEAST_PROBABILITY + sigmoid(slope * (margin - centre) + intercept)
          : 0;
      });
      return normaliseRows(weights, classCount);
    };
  });
}
