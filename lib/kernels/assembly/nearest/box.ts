// The box around the rows, and their 16-bit copies on a grid inside it. Columns lie `stride` bytes apart, each with
// the training rows and then the queries.
import { TILE_ROWS } from '../layouts/nearest';
import { int, real, setReal } from '../trees/words';
import { hashColumn } from './rows';

/** The box's diagonal. Half of it must fit 16 bits, and 3/8 of its square 32. */
const DIAGONAL_STEPS: f64 = 64_000;

/** By column, a pair: the least and the greatest value. */
let box: usize;
/** Steps of the grid in one unit. */
export let scale: f64;
/** The column that varies most. */
export let key: i32;

export function lowOf(column: i32): f64 {
  return real(box, 2 * column);
}

export function highOf(column: i32): f64 {
  return real(box, 2 * column + 1);
}

function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** Stores the least and the greatest of some values, and returns about `count` times their variance. */
function survey(values: usize, count: i32, into: usize): f64 {
  const last = values + ((<usize>(count - 1)) << 3);
  let low = v128.load64_splat(last),
    high = low,
    otherLow = low,
    otherHigh = low;
  let sum = f64x2.splat(0),
    squares = sum;
  for (; values + 16 < last; values += 32) {
    const first = v128.load(values),
      second = v128.load(values, 16);
    low = f64x2.pmin(low, first);
    high = f64x2.pmax(high, first);
    otherLow = f64x2.pmin(otherLow, second);
    otherHigh = f64x2.pmax(otherHigh, second);
    sum = f64x2.add(sum, first);
    squares = f64x2.add(squares, f64x2.mul(first, first));
  }
  for (; values < last; values += 8) {
    low = f64x2.pmin(low, v128.load64_splat(values));
    high = f64x2.pmax(high, v128.load64_splat(values));
  }
  low = f64x2.pmin(low, otherLow);
  high = f64x2.pmax(high, otherHigh);
  v128.store64_lane(into, f64x2.pmin(low, v128.shuffle<f64>(low, low, 1, 0)), 0);
  v128.store64_lane(into + 8, f64x2.pmax(high, v128.shuffle<f64>(high, high, 1, 0)), 0);
  return total(squares) - (total(sum) * total(sum)) / <f64>max(1, (count >> 2) << 1);
}

/**
 * Finds the box, and hashes the training rows. The box also takes in the queries, but not so far that one of them
 * could make the grid coarse for all: `outsides` gets each one's squared distance from it. `bounds` needs four f64
 * a column.
 */
export function findBox(
  cells: usize,
  stride: usize,
  columns: i32,
  rows: i32,
  queries: i32,
  bounds: usize,
  hashes: usize,
  outsides: usize,
): void {
  box = bounds;
  key = 0;
  const asked = bounds + ((<usize>columns) << 4);
  let widest: f64 = 0;
  for (let j = 0, most: f64 = 0; j < columns; j++) {
    const column = cells + j * stride;
    const spread = survey(column, rows, box + (j << 4));
    survey(column + (rows << 3), queries, asked + (j << 4));
    hashColumn(column, rows, hashes);
    if (highOf(j) - lowOf(j) > widest) widest = highOf(j) - lowOf(j);
    if (spread <= most) continue;
    most = spread;
    key = j;
  }
  let squares: f64 = 0;
  for (let j = 0; j < columns; j++) {
    const least = real(asked, 2 * j),
      greatest = real(asked, 2 * j + 1);
    const low = min(lowOf(j), max(least, lowOf(j) - widest)),
      high = max(highOf(j), min(greatest, highOf(j) + widest));
    v128.store(box + (j << 4), f64x2(low, high));
    squares += (high - low) * (high - low);
    if (least >= low && greatest <= high) continue;
    for (let query = 0; query < queries; query++) {
      const value = real(cells + j * stride, rows + query);
      const beyond = value - max(low, min(high, value));
      setReal(outsides, query, real(outsides, query) + beyond * beyond);
    }
  }
  scale = DIAGONAL_STEPS / (squares > 1e-290 ? sqrt(squares) : 1);
}

/** The nearest steps to one row's two cells, in the low bits of each half. */
function stepsOf(
  first: usize,
  second: usize,
  row: i32,
  low: v128,
  high: v128,
  centre: v128,
  factor: v128,
): v128 {
  const values = v128.load64_lane(second + (row << 3), v128.load64_zero(first + (row << 3)), 1);
  const inside = f64x2.pmin(f64x2.pmax(values, low), high);
  // Adding 1.5 * 2^52 leaves the nearest whole number in the low bits.
  return f64x2.add(f64x2.mul(f64x2.sub(inside, centre), factor), f64x2.splat(6755399441055744));
}

/** A tile holds 8 rows: their squared norms (i32), then 32 bytes for each pair of columns. */
export function tileBytes(columns: i32): usize {
  return 32 + ((<usize>columns) << 4);
}

/** Writes the tiles of the `count` rows that `order` lists. `columns` is even. */
export function quantise(
  cells: usize,
  stride: usize,
  columns: i32,
  order: usize,
  count: i32,
  tiles: usize,
): void {
  const bytes = tileBytes(columns),
    factor = f64x2.splat(scale);
  for (let j = 0; j < columns; j += 2) {
    const a = cells + j * stride,
      b = a + stride;
    const low = f64x2(lowOf(j), lowOf(j + 1)),
      high = f64x2(highOf(j), highOf(j + 1));
    const centre = f64x2.mul(f64x2.add(low, high), f64x2.splat(0.5));
    for (let slot = 0; slot < count; slot += 4) {
      const rows = order + (slot << 2);
      const r0 = inline.always(stepsOf(a, b, int(rows, 0), low, high, centre, factor));
      const r1 = inline.always(stepsOf(a, b, int(rows, 1), low, high, centre, factor));
      const r2 = inline.always(stepsOf(a, b, int(rows, 2), low, high, centre, factor));
      const r3 = inline.always(stepsOf(a, b, int(rows, 3), low, high, centre, factor));
      const steps = i16x8.narrow_i32x4_s(
        v128.shuffle<i32>(r0, r1, 0, 2, 4, 6),
        v128.shuffle<i32>(r2, r3, 0, 2, 4, 6),
      );
      const norms = tiles + (<usize>slot / TILE_ROWS) * bytes + ((slot & 4) << 2);
      v128.store(norms + (j << 4), steps, 32);
      v128.store(norms, i32x4.add(j ? v128.load(norms) : i32x4.splat(0), i32x4.dot_i16x8_s(steps, steps)));
    }
  }
}
