// The weights of a logarithmic opinion pool (Heskes, 1998): each class's log odds against what is usual for it are the
// weighted sum of the members'. No weight is negative, and a Gaussian prior keeps them from fitting noise.
import { pairRows, takeSums, type PairedRows } from './paired-rows';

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
function measure(rows: PairedRows, weights: Float64Array) {
  const size = weights.length;
  rows.settings.set(weights);
  rows.run.addPooled(
    rows.evidence.byteOffset,
    rows.rows,
    rows.logShares.length,
    rows.settings.byteOffset,
    rows.logShares.byteOffset,
    size,
    rows.chances.byteOffset,
    rows.means.byteOffset,
    rows.gaps.byteOffset,
    rows.gradient.byteOffset,
    rows.hessian.byteOffset,
  );
  const gradient = takeSums(rows.gradient, size).map((expected, m) => expected - rows.actualSums[m]);
  return { gradient, hessian: takeSums(rows.hessian, size * size) };
}

/** Newton's step, by coordinate descent, that leaves no weight negative. */
function stepOf(rows: PairedRows, weights: Float64Array) {
  const size = weights.length;
  const { gradient, hessian } = measure(rows, weights);
  const step = new Float64Array(size);
  for (let m = 0; m < size; m++) {
    for (let other = 0; other < m; other++) hessian[other * size + m] = hessian[m * size + other];
  }
  for (let sweep = 0, moved = Infinity; sweep < SWEEPS && moved > 0; sweep++) {
    moved = 0;
    for (let m = 0; m < size; m++) {
      let slope = gradient[m] + PRECISION * (weights[m] + step[m] - 1 / size);
      for (let other = 0; other < size; other++) slope += hessian[m * size + other] * step[other];
      const next = Math.max(-weights[m], step[m] - slope / (hessian[m * size + m] + PRECISION));
      moved += Math.abs(next - step[m]);
      step[m] = next;
    }
  }
  return step;
}

/** From the rows at `places`. With none, all weigh the same. */
export function fitWeights(opinions: Opinions, places: Int32Array): number[] {
  const size = opinions.logarithms.length;
  const rows = pairRows(opinions.logarithms, { ...opinions, places }, opinions.logShares, size);
  const weights = new Float64Array(size).fill(1 / size);
  for (let steps = 0, longest = Infinity; steps < MOST_STEPS && longest > SETTLED_BELOW; steps++) {
    const step = stepOf(rows, weights);
    longest = Math.max(...step.map(Math.abs));
    for (let m = 0; m < weights.length; m++) weights[m] += step[m] * Math.min(1, LONGEST_STEP / longest);
  }
  return [...weights];
}
