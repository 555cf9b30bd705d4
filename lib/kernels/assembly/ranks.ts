// Sorts and ranks a column of numbers. An item is a key, which orders as its value does, and an id.
import { MOST_BUCKET_BITS } from './layouts/ranks';
import { int, long, real, setInt, setLong } from './trees/words';

/** Runs up to this length are left to one insertion sort at the end. */
const SHORT_RUN = 12;

/** The values, once read, lend their room to the spare keys, and then to the distinct values. */
let values: usize = 0,
  keys: usize = 0,
  ids: usize = 0,
  spareIds: usize = 0,
  counts: usize = 0;

export function bind(valuesAt: usize, keysAt: usize, idsAt: usize, spareIdsAt: usize, countsAt: usize): void {
  values = valuesAt;
  keys = keysAt;
  ids = idsAt;
  spareIds = spareIdsAt;
  counts = countsAt;
}

/** Between a number's bits and its key, both ways. */
function flip(bits: i64): i64 {
  return bits ^ ((bits >> 63) >>> 1);
}

/** Adding 0 makes -0 the same as 0. */
function keyOf(value: f64): i64 {
  return flip(reinterpret<i64>(value + 0));
}

/** Deals a run into buckets by the highest bits in which its keys differ, and then each long bucket likewise. */
function deal(from: i32, to: i32, ends: usize): void {
  const own = keys,
    ownIds = ids,
    other = values,
    otherIds = spareIds;
  let low = long(own, from),
    high = low;
  for (let i = from + 1; i < to; i++) {
    low = min(low, long(own, i));
    high = max(high, long(own, i));
  }
  if (low === high) return;
  const shift = max(0, 64 - clz(high - low) - min(MOST_BUCKET_BITS, 33 - clz(to - from)));
  const buckets = <i32>((high - low) >>> shift) + 1;
  for (let at = 0; at < buckets << 2; at += 16) v128.store(ends + at, i32x4.splat(0));
  for (let i = from; i < to; i++) {
    const bucket = <i32>((long(own, i) - low) >>> shift);
    setInt(ends, bucket, int(ends, bucket) + 1);
    setLong(other, i, long(own, i));
    setInt(otherIds, i, int(ownIds, i));
  }
  let longest = 0;
  for (let bucket = 0, start = from; bucket < buckets; bucket++) {
    const size = int(ends, bucket);
    setInt(ends, bucket, start);
    start += size;
    longest = max(longest, size);
  }
  for (let i = from; i < to; i++) {
    const bucket = <i32>((long(other, i) - low) >>> shift);
    const place = int(ends, bucket);
    setInt(ends, bucket, place + 1);
    setLong(own, place, long(other, i));
    setInt(ownIds, place, int(otherIds, i));
  }
  if (longest <= SHORT_RUN || shift === 0) return;
  for (let bucket = 0; bucket < buckets; from = int(ends, bucket++))
    if (int(ends, bucket) - from > SHORT_RUN) deal(from, int(ends, bucket), ends + (4 << MOST_BUCKET_BITS));
}

/** Stable. */
export function sortItems(count: i32): void {
  if (count > SHORT_RUN) deal(0, count, counts);
  const own = keys,
    ownIds = ids;
  for (let i = 1; i < count; i++) {
    const key = long(own, i);
    if (long(own, i - 1) <= key) continue;
    const id = int(ownIds, i);
    let place = i;
    do {
      setLong(own, place, long(own, place - 1));
      setInt(ownIds, place, int(ownIds, place - 1));
    } while (--place > 0 && long(own, place - 1) > key);
    setLong(own, place, key);
    setInt(ownIds, place, id);
  }
}

/** Makes an item of each row that has a value, and counts them. */
export function listRows(rows: i32): i32 {
  let count = 0;
  for (let row = 0; row < rows; row++) {
    setLong(keys, count, keyOf(real(values, row)));
    setInt(ids, count, row);
    count += <i32>!isNaN(real(values, row));
  }
  return count;
}

/**
 * Makes an item of each distinct value, and writes each row's item, or -1. Gives their number, or -1 once it passes
 * `most`. `table` has 2^`bits` slots, of which at most half get an item.
 */
export function listValues(rows: i32, most: i32, table: usize, bits: i32, items: usize): i32 {
  memory.fill(table, 255, 4 << bits);
  const own = keys,
    cells = values,
    mask = (1 << bits) - 1;
  let count = 0;
  for (let row = 0; row < rows; row++) {
    let item = -1;
    if (!isNaN(real(cells, row))) {
      const key = keyOf(real(cells, row));
      let slot = <i32>((<u64>(key ^ (key >>> 32)) * 0x9e3779b97f4a7c15) >> (64 - bits));
      while ((item = int(table, slot)) >= 0 && long(own, item) !== key) slot = (slot + 1) & mask;
      if (item < 0) {
        if (count === most) return -1;
        item = count++;
        setInt(table, slot, item);
        setLong(own, item, key);
        setInt(ids, item, item);
      }
    }
    setInt(items, row, item);
  }
  return count;
}

/** Writes the distinct values and each row's rank, and gives the number of ranks. Only distinct values are sorted, if few. */
export function rank(rows: i32, most: i32, table: usize, bits: i32, ranks: usize): i32 {
  let count = listValues(rows, most, table, bits, ranks);
  const few = count >= 0;
  if (!few) count = listRows(rows);
  if (!few && count < rows) memory.fill(ranks, 255, rows << 2);
  sortItems(count);
  const byId = few ? spareIds : ranks;
  let last = -1;
  // No value has the key of a NaN.
  for (let i = 0, before = i64.MAX_VALUE; i < count; before = long(keys, i++)) {
    last += <i32>(long(keys, i) !== before);
    setLong(values, last, flip(long(keys, i)));
    setInt(byId, int(ids, i), last);
  }
  for (let row = 0; few && row < rows; row++)
    if (int(ranks, row) >= 0) setInt(ranks, row, int(byId, int(ranks, row)));
  return last + 1;
}
