// A weighted mean of several learners' calibrated probabilities. The weights come from greedy selection with
// replacement, by log loss (Caruana et al., 2004, Ensemble selection from libraries of models).
import { createRandom } from '@/lib/core/random';
import { argMax, sum } from '@/lib/core/statistics';
import { allRows } from '@/lib/table/rows';
import { calibrate, calibrationFrom } from './calibration';
import { decideFolds, type Judged } from './decision';
import { poolScores, scoresAt, type HeldOut } from './held-out';
import type { Metric } from './types';

/** The best few start with a pick each, which keeps the selection from fitting noise. */
const FIRST_PICKS = 3;
const PICKS = 25;
const MOST_ROWS = 10_000;
/** A product of this many sums of probabilities cannot underflow, and needs only one logarithm. */
const ROWS_A_LOGARITHM = 16;

function logLikelihood(held: Float64Array, added: Float64Array): number {
  let total = 0;
  for (let start = 0; start < held.length; start += ROWS_A_LOGARITHM) {
    let product = 1;
    for (let i = start, end = Math.min(held.length, start + ROWS_A_LOGARITHM); i < end; i++)
      product *= held[i] + added[i];
    total += Math.log(product);
  }
  return total;
}

/** `hits` has each member's probabilities of the classes that came true. With no rows, all weigh the same. */
function chooseWeights(hits: Float64Array[]): number[] {
  const picks = hits.map((own) => Number(own.length === 0));
  const held = new Float64Array(hits[0].length);
  const pick = (member: number) => {
    picks[member]++;
    for (let i = 0; i < held.length; i++) held[i] += hits[member][i];
  };
  if (held.length > 0) {
    const alone = hits.map((own) => logLikelihood(held, own));
    [...hits.keys()]
      .sort((a, b) => alone[b] - alone[a])
      .slice(0, FIRST_PICKS)
      .forEach(pick);
    for (let round = 0; round < PICKS; round++) pick(argMax(hits.map((own) => logLikelihood(held, own))));
  }
  return picks.map((count) => count / sum(picks));
}

function weightsFrom(
  { actual, classCount }: HeldOut,
  members: ArrayLike<number>[],
  places: Int32Array,
): number[] {
  const random = createRandom(0, 'blend');
  const used = places.filter(() => random.fraction() < MOST_ROWS / places.length);
  return chooseWeights(
    members.map((own) => Float64Array.from(used, (place) => own[place * classCount + actual[place]])),
  );
}

export function mix(members: readonly ArrayLike<number>[], weights: readonly number[]): Float64Array {
  const mixed = new Float64Array(members[0].length);
  members.forEach((own, member) => {
    const weight = weights[member];
    if (weight > 0) for (let i = 0; i < mixed.length; i++) mixed[i] += weight * own[i];
  });
  return mixed;
}

/**
 * `members` has each one's out-of-fold probabilities. Each fold is answered by weights and a calibration that were
 * chosen without it; those returned are from all the folds.
 */
export function blend(
  heldOut: HeldOut,
  members: ArrayLike<number>[],
  metric: Metric,
): Judged & { weights: number[] } {
  const { classCount, actual, foldOf, folds } = heldOut;
  const learn = (places: Int32Array, shares: number[]) => {
    const weights = weightsFrom(heldOut, members, places);
    const mixed = mix(members, weights);
    return { weights, mixed, calibration: calibrationFrom(heldOut, mixed, { places, shares }) };
  };
  const parts = folds.map(({ places, teachers, shares }) => {
    const { mixed, calibration } = learn(teachers, shares);
    const scores = scoresAt(heldOut, mixed, places);
    return { scores, probabilities: calibrate(calibration, scores) };
  });
  const scores = poolScores(
    heldOut,
    parts.map((part) => part.scores),
  );
  const probabilities = poolScores(
    heldOut,
    parts.map((part) => part.probabilities),
  );
  const { weights, calibration } = learn(allRows(actual.length), heldOut.shares);
  const labels = decideFolds(heldOut, probabilities, metric);
  return { classCount, actual, foldOf, labels, scores, probabilities, calibration, weights };
}
