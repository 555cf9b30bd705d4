import { memoByIdentity } from '@/lib/core/memo';
import { rankFewValues } from './few-values';
import type { Ranking } from './ranking';
import { createScratch } from './scratch';

const INSERTION_SORT_UP_TO = 24;
const counts = new Int32Array(1 << 11);
const [keySpace, spareSpace] = [createScratch(), createScratch()];

/** A stable sort of `order[from..to)` by `keys[from..to)`, read as unsigned. Both are rearranged. */
function radixSort(keys: Int32Array, order: Int32Array, from: number, to: number): void {
  const length = to - from;
  const spare = spareSpace(2 * length);
  let [keysIn, orderIn] = [keys.subarray(from, to), order.subarray(from, to)];
  let [keysOut, orderOut]: Int32Array[] = [spare.subarray(0, length), spare.subarray(length, 2 * length)];
  let varying = 0;
  for (let i = 1; i < length; i++) varying |= keysIn[i] ^ keysIn[0];
  const bits = length > 2000 ? 11 : 8;
  const mask = (1 << bits) - 1;
  while (varying !== 0) {
    const shift = 31 - Math.clz32(varying & -varying);
    varying &= ~(mask << shift);
    counts.fill(0, 0, mask + 1);
    for (let i = 0; i < length; i++) counts[(keysIn[i] >>> shift) & mask]++;
    for (let digit = 0, start = 0; digit <= mask; digit++) {
      const count = counts[digit];
      counts[digit] = start;
      start += count;
    }
    for (let i = 0; i < length; i++) {
      const place = counts[(keysIn[i] >>> shift) & mask]++;
      keysOut[place] = keysIn[i];
      orderOut[place] = orderIn[i];
    }
    [keysIn, keysOut, orderIn, orderOut] = [keysOut, keysIn, orderOut, orderIn];
  }
  if (orderIn.buffer === spare.buffer) {
    keys.set(keysIn, from);
    order.set(orderIn, from);
  }
}

function insertionSort(values: Float64Array, order: Int32Array, from: number, to: number): void {
  for (let i = from + 1; i < to; i++) {
    const row = order[i];
    let j = i;
    for (; j > from && values[order[j - 1]] > values[row]; j--) order[j] = order[j - 1];
    order[j] = row;
  }
}

/** The rows that have a value, by ascending value. The upper half of a double settles nearly every comparison. */
export function sortRows(values: Float64Array): Int32Array {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const keys = keySpace(values.length);
  const order = new Int32Array(values.length);
  let known = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const upper = values[row] === 0 ? 0 : words[2 * row + 1];
    keys[known] = upper ^ ((upper >> 31) | 0x80000000);
    order[known++] = row;
  }
  radixSort(keys, order, 0, known);
  for (let from = 0, to = 1; from < known; from = to++) {
    let tied = true;
    for (; to < known && keys[to] === keys[from]; to++) tied &&= values[order[to]] === values[order[from]];
    if (tied) continue;
    if (to - from <= INSERTION_SORT_UP_TO) insertionSort(values, order, from, to);
    else {
      const flip = keys[from] < 0 ? 0 : -1;
      for (let i = from; i < to; i++) keys[i] = words[2 * order[i]] ^ flip;
      radixSort(keys, order, from, to);
    }
  }
  return order.subarray(0, known);
}

function rankBySorting(values: Float64Array): Ranking {
  const order = sortRows(values);
  const ranks = new Int32Array(values.length);
  if (order.length < values.length) ranks.fill(-1);
  let rank = -1;
  for (let i = 0, previous = NaN; i < order.length; i++) {
    const value = values[order[i]];
    if (value !== previous) rank++;
    ranks[order[i]] = rank;
    previous = value;
  }
  const distinct = new Float64Array(rank + 1);
  for (let row = 0; row < values.length; row++) if (ranks[row] >= 0) distinct[ranks[row]] = values[row];
  return { order, ranks, distinct };
}

/** Sorts a column once. The result is shared for as long as `values` lives, so treat it as read-only. */
export const rankColumn = memoByIdentity(
  (values: Float64Array): Ranking => rankFewValues(values) ?? rankBySorting(values),
);
