// The values at a few places of the sorted order, found without sorting: only those near each place are kept.
import { quantile } from '@/lib/core/statistics';

const SORTED_UP_TO = 64;
const MOST_BUCKETS = 2048;
/** Values that span very many magnitudes stay in one bucket round after round, so they are sorted instead. */
const MOST_ROUNDS = 4;
const sizes = new Int32Array(MOST_BUCKETS + 1);
/** For each bucket, where its next value goes; -1 if none of its values is wanted. */
const nextPlaces = new Int32Array(MOST_BUCKETS + 1);

/** The least and the greatest value, of those that are not NaN. */
export function extentOf(values: Float64Array): { low: number; high: number } {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return { low, high };
}

function countBuckets(values: Float64Array, low: number, factor: number): void {
  for (let i = 0; i < values.length; i++) sizes[((values[i] - low) * factor) | 0]++;
}

function keepWanted(values: Float64Array, low: number, factor: number, kept: Float64Array): void {
  for (let i = 0; i < values.length; i++) {
    const bucket = ((values[i] - low) * factor) | 0;
    if (nextPlaces[bucket] >= 0) kept[nextPlaces[bucket]++] = values[i];
  }
}

/** `places` are ascending, and `values` holds no NaN. It may be rearranged. */
export function valuesAt(
  values: Float64Array,
  places: readonly number[],
  { low, high } = extentOf(values),
  rounds = MOST_ROUNDS,
): number[] {
  if (low === high) return places.map(() => low);
  const buckets = Math.min(MOST_BUCKETS, values.length >> 2);
  const factor = buckets / (high - low);
  if (values.length <= SORTED_UP_TO || rounds === 0 || factor === 0 || factor === Infinity) {
    values.sort();
    return places.map((place) => values[place]);
  }
  sizes.fill(0, 0, buckets + 1);
  nextPlaces.fill(-1, 0, buckets + 1);
  countBuckets(values, low, factor);
  const wanted: { from: number; to: number; places: number[] }[] = [];
  let [bucket, before, count] = [0, 0, 0];
  for (const place of places) {
    while (before + sizes[bucket] <= place) before += sizes[bucket++];
    if (nextPlaces[bucket] < 0) {
      nextPlaces[bucket] = count;
      wanted.push({ from: count, to: (count += sizes[bucket]), places: [] });
    }
    wanted[wanted.length - 1].places.push(place - before);
  }
  const kept = new Float64Array(count);
  keepWanted(values, low, factor, kept);
  return wanted.flatMap((own) =>
    valuesAt(kept.subarray(own.from, own.to), own.places, undefined, rounds - 1),
  );
}

/** As `quantile` gives them from sorted values. `values` holds no NaN, and may be rearranged. */
export function quantilesOf(values: Float64Array, shares: readonly number[]): number[] {
  const positions = shares.map((share) => share * (values.length - 1));
  const places = positions.flatMap((at) => [Math.floor(at), Math.ceil(at)]).sort((a, b) => a - b);
  const found = valuesAt(values, places);
  return positions.map((at) =>
    quantile([found[places.indexOf(Math.floor(at))], found[places.indexOf(Math.ceil(at))]], at % 1),
  );
}
