// Turns a learner's scores into probabilities that mean what they say: softmax(slope * evidence + offset of the class).
// With no offsets this is temperature scaling (Guo et al., 2017), which changes no label; with two classes and offsets
// it is Platt's (1999) sigmoid. The slope is positive, so a higher score always gives a higher probability.
import { createRandom } from '@/lib/core/random';
import { allRows, thinRows } from '@/lib/table/rows';
import { fitScaling, type Lesson, type Scaling } from './calibration-fit';
import type { HeldOut } from './held-out';

export interface Calibration extends Scaling {
  /** Added to a probability before its logarithm is taken. Null where the scores are margins. */
  floor: number | null;
  /** This much probability is spread evenly over the classes: some rows cannot prove certainty. */
  doubt: number;
}

/** Evidence beyond about this is compressed, so that a few wildly sure answers do not set the slope. */
const LINEAR_UP_TO = 5;
const STRONGEST_EVIDENCE = 30;
const [LOWEST_FLOOR, HIGHEST_FLOOR] = [1e-30, 0.05];
/** In rows. */
const DOUBT = 0.25;
/** Probabilities are printed, and compared with a threshold, in millionths. */
export const PROBABILITY_STEPS = 1e6;
/** A few parameters need no more answers than this. */
const MOST_CELLS = 100_000;

/** A learner that counts votes gives exact zeros, and those stand for "less than its smallest step". */
function floorOf(scores: ArrayLike<number>): number {
  let smallest = 1;
  for (let i = 0; i < scores.length; i++) if (scores[i] > 0 && scores[i] < smallest) smallest = scores[i];
  return Math.min(HIGHEST_FLOOR, Math.max(LOWEST_FLOOR, smallest / 2));
}

function evidenceOf(scores: ArrayLike<number>, floor: number | null): Float64Array {
  const evidence = new Float64Array(scores.length);
  for (let i = 0; i < scores.length; i++) {
    const value = floor === null ? scores[i] : Math.log(scores[i] + floor);
    const size = Math.abs(value) / LINEAR_UP_TO;
    const compressed = LINEAR_UP_TO * Math.log(size + Math.sqrt(size * size + 1));
    evidence[i] = Math.sign(value) * Math.min(STRONGEST_EVIDENCE, compressed);
  }
  return evidence;
}

/** For the rows at `places`. `into` may be the evidence itself. */
export function writeProbabilities(
  { slope, offsets, doubt }: Calibration,
  evidence: Float64Array,
  places: Int32Array,
  into: Float64Array,
): Float64Array {
  const classCount = offsets.length;
  const [shifts, own] = [Float64Array.from(offsets), new Float64Array(classCount)];
  for (let i = 0; i < places.length; i++) {
    const start = places[i] * classCount;
    let largest = -Infinity;
    for (let k = 0; k < classCount; k++) {
      own[k] = slope * evidence[start + k] + shifts[k];
      if (own[k] > largest) largest = own[k];
    }
    let total = 0;
    for (let k = 0; k < classCount; k++) total += own[k] = own[k] < largest ? Math.exp(own[k] - largest) : 1;
    for (let k = 0; k < classCount; k++)
      into[start + k] = (1 - doubt) * (own[k] / total) + doubt / classCount;
  }
  return into;
}

export function calibrate(calibration: Calibration, scores: ArrayLike<number>): Float64Array {
  const evidence = evidenceOf(scores, calibration.floor);
  return writeProbabilities(
    calibration,
    evidence,
    allRows(scores.length / calibration.offsets.length),
    evidence,
  );
}

function fitCalibration(lesson: Lesson, floor: number | null, start?: Scaling[]) {
  const { places, shares } = lesson;
  const kept = MOST_CELLS / (places.length * shares.length);
  const used = thinRows(places, kept, createRandom(0, 'calibration'));
  const { best, tried } = fitScaling({ ...lesson, places: used }, start);
  const doubt = Math.max(DOUBT / Math.max(places.length, 10), shares.length / PROBABILITY_STEPS);
  return { calibration: { ...best, floor, doubt }, tried };
}

export interface Calibrated {
  /** From all the answers: for a model that predicts other rows. */
  calibration: Calibration;
  /** Each fold's, by a calibration that did not see its classes: for scoring. */
  probabilities: Float64Array;
}

export function crossCalibrate(heldOut: HeldOut, scores: ArrayLike<number>, areMargins: boolean): Calibrated {
  const { actual, folds } = heldOut;
  const floor = areMargins ? null : floorOf(scores);
  const evidence = evidenceOf(scores, floor);
  const whole = fitCalibration(
    { evidence, actual, places: allRows(actual.length), shares: heldOut.shares },
    floor,
  );
  const probabilities = new Float64Array(scores.length);
  for (const { places, teachers, shares } of folds) {
    // Where the search starts does not change where it ends.
    const { calibration } = fitCalibration(
      { evidence, actual, places: teachers, shares },
      floor,
      whole.tried,
    );
    writeProbabilities(calibration, evidence, places, probabilities);
  }
  return { calibration: whole.calibration, probabilities };
}
