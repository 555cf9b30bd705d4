// Fits a calibration's slope and offsets by Newton's method on the log loss, with a Gaussian prior on each.
//
// A class's offset is a weight times the logarithm of its share, which is what a learner that ignores imbalance needs,
// plus a small intercept of its own.
import { solveSymmetric } from '@/lib/core/solve';

export interface Scaling {
  slope: number;
  /** One for each class. */
  offsets: number[];
}

export interface Lesson {
  /** Row by row, one for each class. */
  evidence: Float64Array;
  actual: Int32Array;
  /** The rows to learn from. */
  places: Int32Array;
  shares: number[];
}

/** The parameters are the slope, the weight of the shares, and an intercept for each class; or the first few of these. */
type Fit = Scaling & { parameters?: Float64Array };

export const LEAST_SLOPE = 0.02;
const PRECISION = { slope: 1, weight: 0.25, intercept: 2, fixed: 1e12 };
/** Beyond this, classes have too few rows each for an intercept of their own. */
const MOST_INTERCEPTS = 30;
const MOST_STEPS = 50;
/** In nats over all rows: what one more step could gain. */
const SETTLED_BELOW = 1e-4;

/** Writes one row's probabilities, and returns the logarithm of what they were divided by. */
export function softmaxInto(
  into: Float64Array,
  evidence: Float64Array,
  start: number,
  slope: number,
  offsets: Float64Array,
): number {
  let largest = -Infinity;
  for (let k = 0; k < into.length; k++) {
    into[k] = slope * evidence[start + k] + offsets[k];
    if (into[k] > largest) largest = into[k];
  }
  let total = 0;
  for (let k = 0; k < into.length; k++)
    total += into[k] = into[k] < largest ? Math.exp(into[k] - largest) : 1;
  for (let k = 0; k < into.length; k++) into[k] /= total;
  return largest + Math.log(total);
}

function offsetsOf(parameters: Float64Array, logShares: Float64Array): Float64Array {
  return logShares.map((logShare, k) => (parameters.at(1) ?? 0) * logShare + (parameters.at(2 + k) ?? 0));
}

/** The log loss, with its gradient and the upper triangle of its Hessian added to the arrays given. */
function addRows(
  { evidence, actual, places }: Lesson,
  logShares: Float64Array,
  parameters: Float64Array,
  gradient: Float64Array,
  hessian: Float64Array,
): number {
  const [size, slope, classCount] = [parameters.length, parameters[0], logShares.length];
  const offsets = offsetsOf(parameters, logShares);
  const chances = new Float64Array(classCount);
  let loss = 0;
  for (let i = 0; i < places.length; i++) {
    const start = places[i] * classCount;
    const label = actual[places[i]];
    loss +=
      softmaxInto(chances, evidence, start, slope, offsets) -
      slope * evidence[start + label] -
      offsets[label];
    let meanEvidence = 0;
    let meanLogShare = 0;
    for (let k = 0; k < classCount; k++) {
      meanEvidence += chances[k] * evidence[start + k];
      meanLogShare += chances[k] * logShares[k];
    }
    gradient[0] += meanEvidence - evidence[start + label];
    if (size > 1) gradient[1] += meanLogShare - logShares[label];
    if (size > 2) gradient[2 + label]--;
    for (let k = 0; k < classCount; k++) {
      const chance = chances[k];
      const own = evidence[start + k] - meanEvidence;
      hessian[0] += chance * own * own;
      if (size === 1) continue;
      const share = logShares[k] - meanLogShare;
      hessian[1] += chance * own * share;
      hessian[size + 1] += chance * share * share;
      if (size === 2) continue;
      const at = 2 + k;
      gradient[at] += chance;
      hessian[at] += chance * own;
      hessian[size + at] += chance * share;
      hessian[at * size + at] += chance;
      for (let j = k; j < classCount; j++) hessian[at * size + 2 + j] -= chance * chances[j];
    }
  }
  return loss;
}

function minimise(lesson: Lesson, start: Float64Array, slopeIsLeast = false): Fit & { loss: number } {
  const size = start.length;
  const logShares = Float64Array.from(lesson.shares, Math.log);
  const precisions = [slopeIsLeast ? PRECISION.fixed : PRECISION.slope, PRECISION.weight];
  const measure = (parameters: Float64Array) => {
    const [gradient, hessian] = [new Float64Array(size), new Float64Array(size * size)];
    let loss = addRows(lesson, logShares, parameters, gradient, hessian);
    parameters.forEach((value, j) => {
      const precision = precisions[j] ?? PRECISION.intercept;
      const distance = value - (j > 0 ? 0 : slopeIsLeast ? LEAST_SLOPE : 1);
      loss += (precision * distance ** 2) / 2;
      gradient[j] += precision * distance;
      hessian[j * size + j] += precision;
    });
    const step = solveSymmetric(hessian, gradient);
    return {
      parameters,
      loss,
      step,
      gain: step.reduce((total, move, j) => total + move * gradient[j], 0) / 2,
    };
  };
  let best = measure(start);
  for (let steps = 0, length = 1; steps < MOST_STEPS && best.gain > SETTLED_BELOW; steps++) {
    const { parameters, step } = best;
    const next = measure(parameters.map((value, j) => value - length * step[j]));
    [best, length] = next.loss < best.loss ? [next, 1] : [best, length / 4];
  }
  const { parameters, loss } = best;
  if (parameters[0] < LEAST_SLOPE && !slopeIsLeast)
    return minimise(lesson, parameters.with(0, LEAST_SLOPE), true);
  return { slope: parameters[0], offsets: [...offsetsOf(parameters, logShares)], parameters, loss };
}

/** Offsets can change a label, so they are used only where they gain more than chance would. `tried` can start another fit. */
export function fitScaling(lesson: Lesson, start: Fit[] = []): { best: Scaling; tried: Fit[] } {
  const intercepts = lesson.shares.length <= MOST_INTERCEPTS ? lesson.shares.length : 0;
  const plain = minimise(lesson, start[0]?.parameters ?? Float64Array.of(1));
  const shifted = minimise(
    lesson,
    start[1]?.parameters ?? new Float64Array(2 + intercepts).with(0, plain.slope),
  );
  const { slope, offsets } = plain.loss - shifted.loss > 1 + Math.max(1, intercepts / 2) ? shifted : plain;
  return { best: { slope, offsets }, tried: [plain, shifted] };
}
