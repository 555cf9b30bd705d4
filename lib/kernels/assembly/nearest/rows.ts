// Chooses and orders the rows that are searched. Cells have 8 bytes and lie column by column, `stride` bytes apart.
import { int, long, real, setInt } from '../trees/words';

const GOLDEN: u64 = 0x9e3779b97f4a7c15;

/** Mixes a column's first `count` cells into their rows' hashes. */
export function hashColumn(column: usize, count: i32, hashes: usize): void {
  const factor = i32x4.splat(0x9e3779b1);
  for (let at: usize = 0; at < (<usize>count) << 3; at += 16) {
    const mixed = i32x4.mul(v128.xor(v128.load(hashes + at), v128.load(column + at)), factor);
    v128.store(hashes + at, v128.xor(mixed, i64x2.shr_u(mixed, 19)));
  }
}

function areSame(cells: usize, stride: usize, columns: i32, first: i32, second: i32): bool {
  for (; columns > 0; columns--, cells += stride)
    if (long(cells, first) !== long(cells, second)) return false;
  return true;
}

/**
 * Lists the rows, leaving out all but the first `k` copies of each: the later ones can never be among the nearest,
 * yet each would have to be measured. `table` has `tableSize` (a power of two) pairs of zeros, for a row and its
 * copies. Returns how many are listed.
 */
export function listCandidates(
  cells: usize,
  stride: usize,
  columns: i32,
  count: i32,
  k: i32,
  hashes: usize,
  table: usize,
  tableSize: i32,
  into: usize,
): i32 {
  let listed = 0;
  for (let row = 0; row < count; row++) {
    const hash = long(hashes, row);
    let entry = table;
    for (let place = <i32>((<u64>hash * GOLDEN) >> 33); ; place++) {
      entry = table + ((<usize>(place & (tableSize - 1))) << 3);
      if (int(entry, 1) === 0) break;
      if (long(hashes, int(entry, 0)) === hash && areSame(cells, stride, columns, row, int(entry, 0))) break;
    }
    setInt(entry, 0, row);
    setInt(entry, 1, int(entry, 1) + 1);
    setInt(into, listed, row);
    listed += <i32>(int(entry, 1) <= k);
  }
  return listed;
}

export function bucketOf(value: f64, low: f64, scale: f64, buckets: i32): i32 {
  return max(0, min(buckets - 1, <i32>((value - low) * scale)));
}

/**
 * Sorts `rows` roughly by a column, and repeats the last to fill a tile. `starts` needs two more places than there
 * are buckets, and is left with each one's first slot.
 */
export function sortByBucket(
  column: usize,
  low: f64,
  scale: f64,
  buckets: i32,
  rows: usize,
  count: i32,
  starts: usize,
  into: usize,
): void {
  memory.fill(starts, 0, (buckets + 2) << 2);
  for (let i = 0; i < count; i++) {
    const next = 2 + inline.always(bucketOf(real(column, int(rows, i)), low, scale, buckets));
    setInt(starts, next, int(starts, next) + 1);
  }
  for (let i = 2; i < buckets + 2; i++) setInt(starts, i, int(starts, i) + int(starts, i - 1));
  for (let i = 0; i < count; i++) {
    const next = 1 + inline.always(bucketOf(real(column, int(rows, i)), low, scale, buckets));
    setInt(into, int(starts, next), int(rows, i));
    setInt(starts, next, int(starts, next) + 1);
  }
  for (let i = count; i & 7; i++) setInt(into, i, int(into, count - 1));
}
