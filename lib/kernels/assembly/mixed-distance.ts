// Squared distances over numeric, nominal and missing cells, in f64. Training rows lie in tiles of 16: first each
// numeric column (scaled, NaN where missing), then each nominal one (i32 codes). Queries lie row by row.
import { TILE_ROWS } from './layouts/tiles';
import { exponentiate } from './shared/exp-arrays';
import { int, real, setReal } from './trees/words';

/** The squared gap to a known value. For a value in [0, 1] it is at most `ifMissing`, which replaces NaN. */
function addGap(sum: v128, values: v128, query: v128, ifMissing: v128): v128 {
  const gap = f64x2.sub(values, query);
  return f64x2.add(sum, f64x2.pmin(ifMissing, f64x2.mul(gap, gap)));
}

/** The squared gap to a missing value: as far as the range allows. */
function addFarthest(sum: v128, values: v128): v128 {
  const one = f64x2.splat(1);
  const gap = f64x2.pmin(one, f64x2.pmax(values, f64x2.sub(one, values)));
  return f64x2.add(sum, f64x2.mul(gap, gap));
}

function lowPair(counts: v128): v128 {
  return f64x2.convert_low_i32x4_s(counts);
}

function highPair(counts: v128): v128 {
  return lowPair(v128.shuffle<i64>(counts, counts, 1, 1));
}

/** Columns between two looks at whether a tile is out of reach. */
const COLUMNS_A_LOOK = 4;

function leastOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return f64x2.pmin(f64x2.pmin(a, b), f64x2.pmin(c, d));
}

/** Gives the least distance. Once all the tile's rows are beyond `reach`, it leaves their sums unfinished. */
function measureTile(
  tile: usize,
  numbers: usize,
  numberCount: i32,
  codes: usize,
  codeCount: i32,
  reach: f64,
  out: usize,
): f64 {
  let unequal0 = i32x4.splat(codeCount);
  let unequal1 = unequal0;
  let unequal2 = unequal0;
  let unequal3 = unequal0;
  let at = tile + ((<usize>numberCount) << 7);
  for (let j = 0; j < codeCount; j++, at += 64) {
    const code = v128.load32_splat(codes + ((<usize>j) << 2));
    // A true comparison is -1.
    unequal0 = i32x4.add(unequal0, i32x4.eq(code, v128.load(at)));
    unequal1 = i32x4.add(unequal1, i32x4.eq(code, v128.load(at, 16)));
    unequal2 = i32x4.add(unequal2, i32x4.eq(code, v128.load(at, 32)));
    unequal3 = i32x4.add(unequal3, i32x4.eq(code, v128.load(at, 48)));
  }
  let s0 = lowPair(unequal0);
  let s1 = highPair(unequal0);
  let s2 = lowPair(unequal1);
  let s3 = highPair(unequal1);
  let s4 = lowPair(unequal2);
  let s5 = highPair(unequal2);
  let s6 = lowPair(unequal3);
  let s7 = highPair(unequal3);
  at = tile;
  for (let j = 0; j < numberCount; j++, at += 128) {
    if (j % COLUMNS_A_LOOK === 0 && numberCount - j > 2) {
      const low = f64x2.pmin(leastOfFour(s0, s1, s2, s3), leastOfFour(s4, s5, s6, s7));
      if (!v128.any_true(f64x2.le(low, f64x2.splat(reach)))) break;
    }
    const query = v128.load64_splat(numbers + ((<usize>j) << 3));
    if (isNaN(f64x2.extract_lane(query, 0))) {
      s0 = addFarthest(s0, v128.load(at));
      s1 = addFarthest(s1, v128.load(at, 16));
      s2 = addFarthest(s2, v128.load(at, 32));
      s3 = addFarthest(s3, v128.load(at, 48));
      s4 = addFarthest(s4, v128.load(at, 64));
      s5 = addFarthest(s5, v128.load(at, 80));
      s6 = addFarthest(s6, v128.load(at, 96));
      s7 = addFarthest(s7, v128.load(at, 112));
      continue;
    }
    const farthest = f64x2.pmax(query, f64x2.sub(f64x2.splat(1), query));
    const ifMissing = f64x2.mul(farthest, farthest);
    s0 = addGap(s0, v128.load(at), query, ifMissing);
    s1 = addGap(s1, v128.load(at, 16), query, ifMissing);
    s2 = addGap(s2, v128.load(at, 32), query, ifMissing);
    s3 = addGap(s3, v128.load(at, 48), query, ifMissing);
    s4 = addGap(s4, v128.load(at, 64), query, ifMissing);
    s5 = addGap(s5, v128.load(at, 80), query, ifMissing);
    s6 = addGap(s6, v128.load(at, 96), query, ifMissing);
    s7 = addGap(s7, v128.load(at, 112), query, ifMissing);
  }
  v128.store(out, s0);
  v128.store(out, s1, 16);
  v128.store(out, s2, 32);
  v128.store(out, s3, 48);
  v128.store(out, s4, 64);
  v128.store(out, s5, 80);
  v128.store(out, s6, 96);
  v128.store(out, s7, 112);
  const low = f64x2.pmin(leastOfFour(s0, s1, s2, s3), leastOfFour(s4, s5, s6, s7));
  return f64x2.extract_lane(f64x2.pmin(low, v128.shuffle<f64>(low, low, 1, 0)), 0);
}

/**
 * Writes `slots` distances for each query. A tile serves all the queries while it is in the cache. `groups` has each
 * tile's group, or -1 for none. A distance more than `slack` beyond its group's least may be written too small, but is
 * still beyond that. `nearest` has room for a number for each query.
 */
export function measure(
  tiles: usize,
  slots: i32,
  numbers: usize,
  numberCount: i32,
  codes: usize,
  codeCount: i32,
  queries: i32,
  slack: f64,
  groups: usize,
  nearest: usize,
  out: usize,
): void {
  const rowBytes = <usize>(numberCount * 8 + codeCount * 4);
  for (let slot = 0, before = -1; slot < slots; slot += TILE_ROWS) {
    const group = int(groups, slot / TILE_ROWS);
    if (group < 0 || group !== before)
      for (let query = 0; query < queries; query++) setReal(nearest, query, Infinity);
    before = group;
    for (let query = 0; query < queries; query++) {
      const low = measureTile(
        tiles + <usize>slot * rowBytes,
        numbers + ((<usize>(query * numberCount)) << 3),
        numberCount,
        codes + ((<usize>(query * codeCount)) << 2),
        codeCount,
        (real(nearest, query) + slack) * (1 + 1e-9),
        out + ((<usize>(query * slots + slot)) << 3),
      );
      if (low < real(nearest, query)) setReal(nearest, query, low);
    }
  }
}

/** The least of `count` distances. It pads them with infinity to a multiple of 4, as `weigh` needs. */
export function least(distances: usize, count: i32): f64 {
  for (; count & 3; count++) store<f64>(distances + ((<usize>count) << 3), Infinity);
  let first = f64x2.splat(Infinity);
  let second = first;
  for (let at = distances, end = distances + ((<usize>count) << 3); at < end; at += 32) {
    first = f64x2.pmin(first, v128.load(at));
    second = f64x2.pmin(second, v128.load(at, 16));
  }
  first = f64x2.pmin(first, second);
  return min(f64x2.extract_lane(first, 0), f64x2.extract_lane(first, 1));
}

/** The sum of exp(-sharpness * (distance - nearest)) over the distances up to `limit`. It overwrites them. */
export function weigh(distances: usize, count: i32, nearest: f64, limit: f64, sharpness: f64): f64 {
  const limits = f64x2.splat(limit);
  let keptEnd = distances;
  for (let at = distances, end = distances + ((<usize>count) << 3); at < end; at += 32) {
    const first = v128.load(at);
    const second = v128.load(at, 16);
    if (!v128.any_true(f64x2.le(f64x2.pmin(first, second), limits))) continue;
    const firstExponent = f64x2.mul(f64x2.sub(f64x2.splat(nearest), first), f64x2.splat(sharpness));
    const secondExponent = f64x2.mul(f64x2.sub(f64x2.splat(nearest), second), f64x2.splat(sharpness));
    v128.store(keptEnd, v128.bitselect(firstExponent, f64x2.splat(-Infinity), f64x2.le(first, limits)));
    v128.store(keptEnd, v128.bitselect(secondExponent, f64x2.splat(-Infinity), f64x2.le(second, limits)), 16);
    keptEnd += 32;
  }
  exponentiate(distances, <i32>((keptEnd - distances) >> 3));
  let sum = f64x2.splat(0);
  for (let at = distances; at < keptEnd; at += 32)
    sum = f64x2.add(sum, f64x2.add(v128.load(at), v128.load(at, 16)));
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}
