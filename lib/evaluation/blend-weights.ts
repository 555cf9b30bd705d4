// The weights of a logarithmic opinion pool (Heskes, 1998): each class's log odds against what is usual for it are the
// weighted sum of the members'. No weight is negative, and a Gaussian prior keeps them from fitting noise.
import { softmaxInto } from './calibration-fit';

/** Of the prior, which is centred on equal weights that add up to 1. */
const PRECISION = 20;
const MOST_STEPS = 10;
const LONGEST_STEP = 0.4;
const SETTLED_BELOW = 0.02;
const SWEEPS = 60;

export interface Opinions {
  /** For each member, row by row, the logarithm of each class's probability. */
  readonly logarithms: readonly Float64Array[];
  readonly actual: Int32Array;
  readonly logShares: Float64Array;
}

/** The gradient of the log loss, and the lower triangle of its Hessian. */
function measure({ logarithms, actual, logShares }: Opinions, places: Int32Array, weights: Float64Array) {
  const [size, classCount] = [weights.length, logShares.length];
  const [gradient, hessian] = [new Float64Array(size), new Float64Array(size * size)];
  const [pooled, chances] = [new Float64Array(classCount), new Float64Array(classCount)];
  const [means, gaps] = [new Float64Array(size), new Float64Array(size)];
  // One row's, class by class and then member by member.
  const evidence = new Float64Array(classCount * size);
  for (let i = 0; i < places.length; i++) {
    const start = places[i] * classCount;
    for (let k = 0; k < classCount; k++) {
      let total = 0;
      for (let m = 0; m < size; m++)
        total += weights[m] * (evidence[k * size + m] = logarithms[m][start + k] - logShares[k]);
      pooled[k] = total;
    }
    softmaxInto(chances, pooled, 0, 1, logShares);
    for (let m = 0; m < size; m++) {
      let mean = 0;
      for (let k = 0; k < classCount; k++) mean += chances[k] * evidence[k * size + m];
      means[m] = mean;
      gradient[m] += mean - evidence[actual[places[i]] * size + m];
    }
    for (let k = 0; k < classCount; k++) {
      // So unlikely a class hardly bends the loss.
      if (chances[k] < 1e-4) continue;
      for (let m = 0; m < size; m++) {
        gaps[m] = evidence[k * size + m] - means[m];
        const pull = chances[k] * gaps[m];
        for (let other = 0; other <= m; other++) hessian[m * size + other] += pull * gaps[other];
      }
    }
  }
  return { gradient, hessian };
}

/** Newton's step, by coordinate descent, that leaves no weight negative. */
function stepOf(opinions: Opinions, places: Int32Array, weights: Float64Array) {
  const size = weights.length;
  const { gradient, hessian } = measure(opinions, places, weights);
  const step = new Float64Array(size);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let m = 0; m < size; m++) {
      let slope = gradient[m] + PRECISION * (weights[m] + step[m] - 1 / size);
      for (let other = 0; other < size; other++)
        slope += hessian[Math.max(m, other) * size + Math.min(m, other)] * step[other];
      step[m] = Math.max(-weights[m], step[m] - slope / (hessian[m * size + m] + PRECISION));
    }
  }
  return step;
}

/** From the rows at `places`. With none, all weigh the same. */
export function fitWeights(opinions: Opinions, places: Int32Array): number[] {
  const size = opinions.logarithms.length;
  const weights = new Float64Array(size).fill(1 / size);
  for (let steps = 0, longest = Infinity; steps < MOST_STEPS && longest > SETTLED_BELOW; steps++) {
    const step = stepOf(opinions, places, weights);
    longest = Math.max(...step.map(Math.abs));
    for (let m = 0; m < weights.length; m++) weights[m] += step[m] * Math.min(1, LONGEST_STEP / longest);
  }
  return [...weights];
}
