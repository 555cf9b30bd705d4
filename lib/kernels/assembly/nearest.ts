// Exact k nearest neighbours. Dot products of 16-bit copies of the rows, eight to an instruction, rule out nearly
// every row; the few that their error bound cannot rule out are measured in f64. Rows are visited outwards from the
// query along one column, until the gap in that column alone is too large.
import { QUERIES, TILE_ROWS } from './layouts/nearest';
import { distanceBetween, offer, startLists, worstOf } from './nearest/lists';

export { packColumn, placeWords, searchBits } from './nearest/bits';
export { listCandidates, placeColumns } from './nearest/rows';

/** A tile holds 8 rows: their half squared norms (i32), then 32 bytes for each pair of columns. */
const TILES_A_TURN = 8;

// For each of the queries in hand.
const thresholds = memory.data(QUERIES * 4, 16);
const norms = memory.data(QUERIES * 8);
const outsides = memory.data(QUERIES * 8);
const reaches = memory.data(QUERIES * 8);
const sums = memory.data(QUERIES * 32, 16);

let points: usize;
let width: i32;
let lows: usize;
let highs: usize;
let scale: f64;
let tiles: usize;
let order: usize;
let kept: i32;

function rowAt(rows: usize, index: i32): usize {
  return rows + ((<usize>index * <usize>width) << 3);
}

function tileAt(tile: i32): usize {
  return tiles + <usize>tile * <usize>(32 + width * 16);
}

/** The squared distance from the last quantised row to the box around the training rows. */
let outside: f64;

/** Rounds the nearest point in the box to 16-bit pairs, `stride` bytes apart. Returns their squared norm. */
function quantise(row: usize, into: usize, stride: usize): f64 {
  let norm = f64x2.splat(0);
  let beyond = norm;
  for (let at: usize = 0; at < (<usize>width) << 3; at += 16, into += stride) {
    const value = v128.load(row + at);
    const low = v128.load(lows + at);
    const high = v128.load(highs + at);
    const inside = f64x2.pmin(f64x2.pmax(value, low), high);
    const centre = f64x2.mul(f64x2.add(low, high), f64x2.splat(0.5));
    const whole = f64x2.nearest(f64x2.mul(f64x2.sub(inside, centre), f64x2.splat(scale)));
    const integers = i32x4.trunc_sat_f64x2_s_zero(whole);
    v128.store32_lane(into, i16x8.narrow_i32x4_s(integers, integers), 0);
    norm = f64x2.add(norm, f64x2.mul(whole, whole));
    beyond = f64x2.add(beyond, f64x2.mul(f64x2.sub(value, inside), f64x2.sub(value, inside)));
  }
  outside = f64x2.extract_lane(beyond, 0) + f64x2.extract_lane(beyond, 1);
  return f64x2.extract_lane(norm, 0) + f64x2.extract_lane(norm, 1);
}

/** `rows` lie one after another, `columns` (even) wide. `visitOrder` lists the `count` of them to search. */
export function index(
  rows: usize,
  columns: i32,
  boxLows: usize,
  boxHighs: usize,
  quantumScale: f64,
  visitOrder: usize,
  count: i32,
  into: usize,
): void {
  points = rows;
  width = columns;
  lows = boxLows;
  highs = boxHighs;
  scale = quantumScale;
  order = visitOrder;
  kept = count;
  tiles = into;
  for (let slot = 0; slot < count; slot++) {
    const lane = tileAt(slot / TILE_ROWS) + ((<usize>(slot % TILE_ROWS)) << 2);
    const norm = quantise(rowAt(points, load<i32>(order + ((<usize>slot) << 2))), lane + 32, 32);
    store<i32>(lane, -(<i32>(norm / 2)));
  }
}

/** Turns a query's worst neighbour so far into the least integer sum that a better row could have. */
function tighten(query: i32): void {
  const at = (<usize>query) << 3;
  const worst = worstOf(query) * (1 + 1e-9);
  // Rounding moves each of the two rows by at most half a step in every column.
  const limit = sqrt(max(0, worst - load<f64>(outsides + at))) * scale + sqrt(<f64>width);
  const threshold = (load<f64>(norms + at) - limit * limit) / 2 - 2;
  store<i32>(thresholds + (at >> 1), <i32>max(threshold, -2e9));
  store<f64>(reaches + at, sqrt(worst));
}

function examine(tile: i32, passed: i32, queries: usize): void {
  for (; passed; passed &= passed - 1) {
    const bit = ctz(passed);
    const query = bit / TILE_ROWS;
    const slot = tile * TILE_ROWS + (bit % TILE_ROWS);
    if (
      slot >= kept ||
      load<i32>(sums + ((<usize>bit) << 2)) <= load<i32>(thresholds + ((<usize>query) << 2))
    )
      continue;
    const row = load<i32>(order + ((<usize>slot) << 2));
    if (offer(query, row, distanceBetween(rowAt(queries, query), rowAt(points, row), width))) tighten(query);
  }
}

function addDots(sum: v128, rows: v128, query: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(rows, query));
}

function above(first: v128, second: v128, query: usize): v128 {
  const threshold = v128.load32_splat(thresholds + query * 4);
  return i16x8.narrow_i32x4_s(i32x4.gt_s(first, threshold), i32x4.gt_s(second, threshold));
}

function scan(from: i32, to: i32, queries: usize, quantised: usize): void {
  const end = quantised + ((<usize>width) << 3);
  for (let tile = from; tile < to; tile++) {
    let at = tileAt(tile);
    let a0 = v128.load(at);
    let a1 = v128.load(at, 16);
    let b0 = a0;
    let b1 = a1;
    let c0 = a0;
    let c1 = a1;
    let d0 = a0;
    let d1 = a1;
    for (let pair = quantised; pair < end; pair += 16) {
      at += 32;
      const first = v128.load(at);
      const second = v128.load(at, 16);
      let query = v128.load32_splat(pair);
      a0 = addDots(a0, first, query);
      a1 = addDots(a1, second, query);
      query = v128.load32_splat(pair, 4);
      b0 = addDots(b0, first, query);
      b1 = addDots(b1, second, query);
      query = v128.load32_splat(pair, 8);
      c0 = addDots(c0, first, query);
      c1 = addDots(c1, second, query);
      query = v128.load32_splat(pair, 12);
      d0 = addDots(d0, first, query);
      d1 = addDots(d1, second, query);
    }
    const passed =
      i8x16.bitmask(i8x16.narrow_i16x8_s(above(a0, a1, 0), above(b0, b1, 1))) |
      (i8x16.bitmask(i8x16.narrow_i16x8_s(above(c0, c1, 2), above(d0, d1, 3))) << 16);
    if (!passed) continue;
    v128.store(sums, a0);
    v128.store(sums, a1, 16);
    v128.store(sums, b0, 32);
    v128.store(sums, b1, 48);
    v128.store(sums, c0, 64);
    v128.store(sums, c1, 80);
    v128.store(sums, d0, 96);
    v128.store(sums, d1, 112);
    examine(tile, passed, queries);
  }
}

/** Whether any query could have a neighbour beyond `edge` in the key column, upwards (1) or downwards (-1). */
function mayReach(queries: usize, key: i32, edge: f64, direction: f64): bool {
  for (let query = 0; query < QUERIES; query++) {
    const gap = (edge - load<f64>(rowAt(queries, query) + ((<usize>key) << 3))) * direction;
    if (gap <= load<f64>(reaches + ((<usize>query) << 3))) return true;
  }
  return false;
}

/**
 * Finds `k` neighbours for each of four queries, starting at tile `start`. For each tile, `floors` has the least key
 * from it onwards, and `ceilings` the greatest up to it. `quantised` is scratch space for the queries.
 */
export function search(
  queries: usize,
  quantised: usize,
  key: i32,
  start: i32,
  floors: usize,
  ceilings: usize,
  k: i32,
  neighbours: usize,
  distances: usize,
): void {
  startLists(neighbours, distances, k, QUERIES);
  for (let query = 0; query < QUERIES; query++) {
    store<f64>(norms + ((<usize>query) << 3), quantise(rowAt(queries, query), quantised + query * 4, 16));
    store<f64>(outsides + ((<usize>query) << 3), outside);
    tighten(query);
  }
  const tileCount = (kept + TILE_ROWS - 1) / TILE_ROWS;
  let up = start;
  let down = start;
  for (let turn = 1; up < tileCount || down > 0; turn = min(2 * turn, TILES_A_TURN)) {
    if (up < tileCount && !mayReach(queries, key, load<f64>(floors + ((<usize>up) << 3)), 1)) up = tileCount;
    scan(up, min(up + turn, tileCount), queries, quantised);
    up += turn;
    if (down > 0 && !mayReach(queries, key, load<f64>(ceilings + ((<usize>(down - 1)) << 3)), -1)) down = 0;
    scan(max(down - turn, 0), down, queries, quantised);
    down -= turn;
  }
}
