/** The shape of a column's known cells. */
export interface Moments {
  count: number;
  mean: number;
  /** The sample standard deviation: 0 exactly when the column is constant. */
  sd: number;
  /** Sums of the third and fourth powers of the values, standardised by `sd`. */
  cubes: number;
  fourthPowers: number;
}

export function momentsOf(values: Float64Array): Moments {
  let count = 0;
  let total = 0;
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) continue;
    count++;
    total += value;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const mean = total / count;
  if (!(high > low)) return { count, mean, sd: 0, cubes: 0, fourthPowers: 0 };

  // In units of the range, fourth powers neither overflow nor vanish.
  const perRange = 1 / (high - low);
  let squares = 0;
  let cubes = 0;
  let fourthPowers = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = (values[i] - mean) * perRange;
    if (Number.isNaN(deviation)) continue;
    const square = deviation * deviation;
    squares += square;
    cubes += square * deviation;
    fourthPowers += square * square;
  }
  const sd = Math.sqrt(squares / (count - 1));
  return { count, mean, sd: sd / perRange, cubes: cubes / sd ** 3, fourthPowers: fourthPowers / sd ** 4 };
}

/** The adjusted Fisher-Pearson coefficient, as in Excel, SAS and SPSS. Needs 3 values. */
export function sampleSkewness({ count: n, cubes }: Moments): number {
  return (n / ((n - 1) * (n - 2))) * cubes;
}

/** Excess kurtosis as in Excel, SAS and SPSS. Smith et al. print it without the first n. Needs 4 values. */
export function excessKurtosis({ count: n, fourthPowers }: Moments): number {
  return ((n * (n + 1) * fourthPowers) / (n - 1) - 3 * (n - 1) ** 2) / ((n - 2) * (n - 3));
}

/** `(value - mean) * scale`, with a missing cell at the mean. */
export function centre(values: Float64Array, mean: number, scale = 1): Float64Array {
  const centred = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) {
    if (!Number.isNaN(values[i])) centred[i] = (values[i] - mean) * scale;
  }
  return centred;
}
