// Fits a calibration's slope and offsets by Newton's method on the log loss, with a Gaussian prior on each.
//
// A class's offset is a weight times the logarithm of its share, which is what a learner that ignores imbalance needs,
// plus a small intercept of its own.
import { solveSymmetric } from '@/lib/core/solve';
import { countClasses } from '@/lib/table/rows';
import { pairRows, takeSums, type PairedRows } from './paired-rows';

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

function offsetsOf(parameters: Float64Array, logShares: Float64Array): Float64Array {
  return logShares.map((logShare, k) => (parameters.at(1) ?? 0) * logShare + (parameters.at(2 + k) ?? 0));
}

/** A lesson's rows, with how many each class has. */
type Study = PairedRows & { classRows: Int32Array };

/** The log loss, with its gradient and the upper triangle of its Hessian. */
function lossOf(study: Study, parameters: Float64Array) {
  const { run, logShares, settings: offsets, classRows, actualSums } = study;
  const [size, slope] = [parameters.length, parameters[0]];
  offsets.set(offsetsOf(parameters, logShares));
  let loss = run.addScaled(
    study.evidence.byteOffset,
    study.rows,
    logShares.length,
    slope,
    offsets.byteOffset,
    logShares.byteOffset,
    size,
    study.chances.byteOffset,
    study.gradient.byteOffset,
    study.hessian.byteOffset,
  );
  const gradient = takeSums(study.gradient, size);
  loss -= slope * actualSums[0];
  gradient[0] -= actualSums[0];
  for (let k = 0; k < classRows.length; k++) {
    loss -= classRows[k] * offsets[k];
    if (size > 1) gradient[1] -= classRows[k] * logShares[k];
    if (size > 2) gradient[2 + k] -= classRows[k];
  }
  return { loss, gradient, hessian: takeSums(study.hessian, size * size) };
}

function minimise(study: Study, start: Float64Array, slopeIsLeast = false): Fit & { loss: number } {
  const size = start.length;
  const precisions = [slopeIsLeast ? PRECISION.fixed : PRECISION.slope, PRECISION.weight];
  const measure = (parameters: Float64Array) => {
    const { gradient, hessian, loss: unpenalised } = lossOf(study, parameters);
    let loss = unpenalised;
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
    return minimise(study, parameters.with(0, LEAST_SLOPE), true);
  return { slope: parameters[0], offsets: [...offsetsOf(parameters, study.logShares)], parameters, loss };
}

/** Offsets can change a label, so they are used only where they gain more than chance would. `tried` can start another fit. */
export function fitScaling(lesson: Lesson, start: Fit[] = []): { best: Scaling; tried: Fit[] } {
  const classCount = lesson.shares.length;
  const intercepts = classCount <= MOST_INTERCEPTS ? classCount : 0;
  const rows = { ...lesson, logShares: Float64Array.from(lesson.shares, Math.log) };
  const paired = pairRows([lesson.evidence], rows, new Float64Array(classCount), 2 + intercepts);
  const study = { ...paired, classRows: countClasses(paired.labels, classCount) };
  const plain = minimise(study, start[0]?.parameters ?? Float64Array.of(1));
  const shifted = minimise(
    study,
    start[1]?.parameters ?? new Float64Array(2 + intercepts).with(0, plain.slope),
  );
  const { slope, offsets } = plain.loss - shifted.loss > 1 + Math.max(1, intercepts / 2) ? shifted : plain;
  return { best: { slope, offsets }, tried: [plain, shifted] };
}
