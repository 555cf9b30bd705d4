// A weighted geometric mean of several learners' calibrated probabilities, made sharper or flatter as a whole. Unlike a
// plain mean, it can be surer than its members where they agree for different reasons.
import { createRandom } from '@/lib/core/random';
import { sum } from '@/lib/core/statistics';
import { allRows, thinRows } from '@/lib/table/rows';
import { fitWeights } from './blend-weights';
import { PROBABILITY_STEPS, writeProbabilities, type Calibration } from './calibration';
import { LEAST_SLOPE } from './calibration-fit';
import { decideFolds, type Judged } from './decision';
import type { HeldOut } from './held-out';
import type { Metric } from './types';

/** A member with less of the weight than this adds nothing measurable, and would have to be fitted and stored. */
const LEAST_WEIGHT = 0.05;
/** A weight each needs no more answers than this. */
const MOST_CELLS = 40_000;

function logarithmsOf(probabilities: ArrayLike<number>): Float64Array {
  const logarithms = new Float64Array(probabilities.length);
  for (let i = 0; i < logarithms.length; i++) logarithms[i] = Math.log(probabilities[i]);
  return logarithms;
}

function mix(members: readonly Float64Array[], weights: readonly number[]): Float64Array {
  const mixed = new Float64Array(members[0].length);
  members.forEach((own, member) => {
    const weight = weights[member];
    if (weight > 0) for (let i = 0; i < mixed.length; i++) mixed[i] += weight * own[i];
  });
  return mixed;
}

/** The blend's probabilities, from its members'. */
export function pool(
  members: readonly ArrayLike<number>[],
  weights: readonly number[],
  calibration: Calibration,
): Float64Array {
  const mixed = mix(members.map(logarithmsOf), weights);
  return writeProbabilities(calibration, mixed, allRows(mixed.length / calibration.offsets.length), mixed);
}

/** The weights add up to 1, and the slope is what they added up to. As it falls, the classes' shares take over. */
function learn({ actual }: HeldOut, logarithms: Float64Array[], places: Int32Array, shares: number[]) {
  const used = thinRows(places, MOST_CELLS / (places.length * shares.length), createRandom(0, 'blend'));
  const fitted = fitWeights({ logarithms, actual, logShares: logarithmsOf(shares) }, used);
  const least = Math.min(LEAST_WEIGHT * sum(fitted), Math.max(...fitted));
  // Where no member tells anything, the first stands in.
  const kept = fitted.map((weight, member) =>
    least > 0 ? weight * Number(weight >= least) : Number(member === 0),
  );
  const slope = Math.max(LEAST_SLOPE, sum(fitted));
  const offsets = shares.map((share) => (1 - slope) * Math.log(share));
  return {
    weights: kept.map((weight) => weight / sum(kept)),
    calibration: { slope, offsets, floor: null, doubt: shares.length / PROBABILITY_STEPS },
  };
}

/**
 * `members` has each one's out-of-fold probabilities, none of them 0. Each fold is answered by weights that were chosen
 * without it; those returned are from all the folds.
 */
export function blend(
  heldOut: HeldOut,
  members: ArrayLike<number>[],
  metric: Metric,
): Judged & { weights: number[] } {
  const { classCount, actual, foldOf, folds } = heldOut;
  const logarithms = members.map(logarithmsOf);
  const probabilities = new Float64Array(actual.length * classCount);
  for (const { places, teachers, shares } of folds) {
    const { weights, calibration } = learn(heldOut, logarithms, teachers, shares);
    writeProbabilities(calibration, mix(logarithms, weights), places, probabilities);
  }
  const labels = decideFolds(heldOut, probabilities, metric);
  const whole = learn(heldOut, logarithms, allRows(actual.length), heldOut.shares);
  return { classCount, actual, foldOf, labels, scores: probabilities, probabilities, ...whole };
}
