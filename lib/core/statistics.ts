/** The long lists have a loop of their own, since one that meets many kinds of array is ten times as slow. */
function sumFloats(values: Float64Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function sum(values: ArrayLike<number>): number {
  if (values instanceof Float64Array) return sumFloats(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function sumOfSquares(values: Float64Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] * values[i];
  return total;
}

/** 1 or 0, for whole numbers, without a branch to mispredict: only a difference of 0 has 32 leading zeros. */
export function oneIfEqual(a: number, b: number): number {
  return Math.clz32(a ^ b) >> 5;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The index of the largest of `values[start..start + count)`, counted from `start`. The first wins a tie. */
export function argMax(values: ArrayLike<number>, start = 0, count = values.length - start): number {
  let best = 0;
  for (let i = 1; i < count; i++) if (values[start + i] > values[start + best]) best = i;
  return best;
}

/** The quantile of ascending values, interpolated as numpy does by default. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

/** Ranks from 1 for the largest value; ties share the mean of their ranks. For short lists. */
export function descendingRanks(values: readonly number[]): number[] {
  return values.map((value) => {
    let rank = 0.5;
    for (const other of values) rank += other > value ? 1 : other === value ? 0.5 : 0;
    return rank;
  });
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
