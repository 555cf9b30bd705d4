/** Scales each row of weights, in place, to add up to 1. */
export function normaliseRows(weights: Float64Array, classCount: number): Float64Array {
  for (let start = 0; start < weights.length; start += classCount) {
    let total = 0;
    for (let k = 0; k < classCount; k++) total += weights[start + k];
    for (let k = 0; k < classCount; k++) weights[start + k] /= total;
  }
  return weights;
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
