import type { MetaFeatures } from '@/lib/measures/types';

function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Maps a table's measures to their places among `population`, from 0 to 1. Ties count half; undefined is 0.5. */
export function fitPercentiles(
  population: readonly MetaFeatures[],
  measures: readonly string[],
): (features: MetaFeatures) => number[] {
  const sorted = measures.map((id) =>
    Float64Array.from(population.flatMap((features) => features[id] ?? [])).sort(),
  );
  return (features) =>
    measures.map((id, j) => {
      const value = features[id];
      if (value == null || sorted[j].length === 0) return 0.5;
      return (
        (countBelow(sorted[j], value, false) + countBelow(sorted[j], value, true)) / (2 * sorted[j].length)
      );
    });
}
