// Finds the rows that could be among the nearest to four queries, from their 16-bit copies. A row's score is its dot
// product with the query less half its squared norm, so the nearest has the highest.
import { QUERIES, TILE_ROWS } from '../layouts/nearest';
import { int, real, setInt, setReal } from '../trees/words';
import { key, tileBytes } from './box';

const TILES_A_TURN = 16;

// For each query: the least score that could matter, that as a distance, and how many rows have passed it so far.
const thresholds = memory.data(QUERIES * 4, 16);
const reaches = memory.data(QUERIES * 8);
const counts = memory.data(QUERIES * 4, 16);
const sums = memory.data(QUERIES * 32, 16);
/** For the caller to fill: each query's distance from the box, in steps. */
export const outsides = memory.data(QUERIES * 8);

let tiles: usize, width: i32, kept: i32, k: i32;
/** The most by which a row's key can be out of order. */
let disorder: f64;
/** For each query: its `k` highest scores, padded to whole vectors; and a slot and a score for each row that passed. */
let highest: usize, passed: usize;

export function bindScan(
  tilesAt: usize,
  columns: i32,
  rows: i32,
  neighbours: i32,
  bucketSteps: f64,
  highestAt: usize,
  passedAt: usize,
): void {
  tiles = tilesAt;
  width = columns;
  kept = rows;
  k = neighbours;
  disorder = bucketSteps + 2;
  highest = highestAt;
  passed = passedAt;
}

function highestOf(query: i32): usize {
  return highest + query * (((k + 3) >> 2) << 4);
}

function passedOf(query: i32): usize {
  return passed + ((<usize>(query * kept)) << 3);
}

function tighten(query: i32, asked: usize): void {
  const norm = <f64>int(asked, query),
    outside = real(outsides, query),
    score = int(highestOf(query), k - 1);
  // Rounding moves each of the two rows by at most half a step in every column.
  const error = sqrt(<f64>width);
  const near = sqrt(norm - 2 * <f64>score + 1) + error;
  // Seen from outside the box, a row that is further from its edge can be the nearer.
  const reach = sqrt(near * (near + 2 * outside) + 1e-9 * (near + outside) * (near + outside)) + error;
  const threshold = (norm - reach * reach) / 2 - 2;
  setInt(thresholds, query, threshold > -2e9 ? <i32>threshold : -2_000_000_000);
  setReal(reaches, query, reach);
}

/** Notes the rows of a tile whose bits are set, eight bits a query. */
function note(tile: i32, bits: i32): void {
  const bytes = ((k + 3) >> 2) << 4;
  do {
    const bit = ctz(bits);
    const query = bit >> 3,
      slot = tile * TILE_ROWS + (bit & 7);
    if (slot >= kept) continue;
    const entry = passedOf(query) + (int(counts, query) << 3);
    setInt(counts, query, int(counts, query) + 1);
    setInt(entry, 0, slot);
    setInt(entry, 1, int(sums, bit));
    // An insertion without a branch: each place takes the score, its own value or that of the place before.
    const score = v128.load32_splat(sums + (bit << 2));
    let before = score,
      at = highest + query * bytes;
    const end = at + bytes;
    do {
      const own = v128.load(at);
      v128.store(at, i32x4.max_s(own, i32x4.min_s(score, v128.shuffle<i32>(before, own, 3, 4, 5, 6))));
      before = own;
    } while ((at += 16) < end);
  } while ((bits &= bits - 1));
}

function addDots(sum: v128, rows: v128, query: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(rows, query));
}

function above(first: v128, second: v128, query: usize): v128 {
  const threshold = v128.load32_splat(thresholds + query * 4);
  return i16x8.narrow_i32x4_s(i32x4.gt_s(first, threshold), i32x4.gt_s(second, threshold));
}

export function scanTiles(from: i32, to: i32, asked: usize): void {
  const end = asked + ((<usize>width) << 4);
  let at = tiles + from * tileBytes(width),
    changed = 0;
  for (let tile = from; tile < to; tile++, at += 32) {
    let a0 = i32x4.neg(i32x4.shr_s(v128.load(at), 1));
    let a1 = i32x4.neg(i32x4.shr_s(v128.load(at, 16), 1));
    let b0 = a0,
      b1 = a1,
      c0 = a0,
      c1 = a1,
      d0 = a0,
      d1 = a1;
    let pair = asked;
    do {
      const first = v128.load(at, 32);
      const second = v128.load(at, 48);
      let query = v128.load32_splat(pair, 32);
      a0 = addDots(a0, first, query);
      a1 = addDots(a1, second, query);
      query = v128.load32_splat(pair, 36);
      b0 = addDots(b0, first, query);
      b1 = addDots(b1, second, query);
      query = v128.load32_splat(pair, 40);
      c0 = addDots(c0, first, query);
      c1 = addDots(c1, second, query);
      query = v128.load32_splat(pair, 44);
      d0 = addDots(d0, first, query);
      d1 = addDots(d1, second, query);
      at += 32;
    } while ((pair += 32) < end);
    const bits =
      i8x16.bitmask(i8x16.narrow_i16x8_s(above(a0, a1, 0), above(b0, b1, 1))) |
      (i8x16.bitmask(i8x16.narrow_i16x8_s(above(c0, c1, 2), above(d0, d1, 3))) << 16);
    if (!bits) continue;
    v128.store(sums, a0);
    v128.store(sums, a1, 16);
    v128.store(sums, b0, 32);
    v128.store(sums, b1, 48);
    v128.store(sums, c0, 64);
    v128.store(sums, c1, 80);
    v128.store(sums, d0, 96);
    v128.store(sums, d1, 112);
    note(tile, bits);
    changed = 1;
  }
  for (let query = 0; changed && query < QUERIES; query++) tighten(query, asked);
}

function keyOf(tile: usize, lane: i32): f64 {
  return <f64>load<i16>(tile + ((key >> 1) << 5) + (lane << 2) + ((key & 1) << 1), 32);
}

/** Whether any query could have a neighbour past a tile's first row, upwards (1) or downwards (-1). */
function mayReach(asked: usize, tile: i32, direction: f64): bool {
  const edge = keyOf(tiles + tile * tileBytes(width), 0);
  for (let query = 0; query < QUERIES; query++)
    if ((edge - keyOf(asked, query)) * direction <= real(reaches, query) + disorder) return true;
  return false;
}

/** Visits the tiles outwards from `start`, until the gap in the key alone is too large. `asked` is half a tile. */
export function scan(asked: usize, start: i32): void {
  v128.store(counts, i32x4.splat(0));
  for (let at = highest; at < highestOf(QUERIES); at += 16) v128.store(at, i32x4.splat(i32.MIN_VALUE));
  for (let query = 0; query < QUERIES; query++) tighten(query, asked);
  const tileCount = (kept + TILE_ROWS - 1) / TILE_ROWS;
  let up = start,
    down = start;
  for (let turn = 1; up < tileCount || down > 0; turn = min(2 * turn, TILES_A_TURN)) {
    if (up < tileCount && mayReach(asked, up, 1)) scanTiles(up, min(up + turn, tileCount), asked);
    else up = tileCount;
    up += turn;
    if (down > 0 && mayReach(asked, down, -1)) scanTiles(max(down - turn, 0), down, asked);
    else down = 0;
    down -= turn;
  }
}

/** Writes a pair of `row` and each training row that still passes the query's threshold. Returns where they end. */
export function listSurvivors(query: i32, row: i32, order: usize, pairs: usize): usize {
  const threshold = int(thresholds, query);
  for (let at = passedOf(query), end = at + (int(counts, query) << 3); at < end; at += 8) {
    setInt(pairs, 0, row);
    setInt(pairs, 1, int(order, int(at, 0)));
    pairs += (<usize>(int(at, 1) > threshold)) << 3;
  }
  return pairs;
}
