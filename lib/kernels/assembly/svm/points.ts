// Turns a column of f64 values into its part of the points' tiles.
import { TILE_ROWS } from '../layouts/tiles';
import { int, long, real, setReal } from '../trees/words';

/** Writes the mean, the sum of squares about it, and the value in most of the cells (Boyer and Moore) or else the mean. */
export function summarise(values: usize, count: i32, into: usize): void {
  let sum: f64 = 0,
    leader: i64 = 0;
  for (let row = 0, lead = 0; row < count; row++) {
    sum += real(values, row);
    leader = select<i64>(leader, long(values, row), lead);
    lead += 2 * <i32>(long(values, row) === leader) - 1;
  }
  const mean = sum / count;
  let squares: f64 = 0,
    followers = 0;
  for (let row = 0; row < count; row++) {
    squares += (real(values, row) - mean) * (real(values, row) - mean);
    followers += <i32>(long(values, row) === leader);
  }
  setReal(into, 0, mean);
  setReal(into, 1, squares);
  setReal(into, 2, 2 * followers >= count ? reinterpret<f64>(leader) : mean);
}

/** `rowOf` has the row of each slot, in whole tiles. Row -1, just before the values, stands for an empty slot. */
export function placeColumn(
  values: usize,
  centre: f64,
  scale: f64,
  rowOf: usize,
  slots: i32,
  tileBytes: usize,
  into: usize,
): void {
  setReal(values, -1, centre);
  for (let first = 0; first < slots; first += TILE_ROWS, into += tileBytes, rowOf += 4 * TILE_ROWS) {
    for (let lane = 0; lane < TILE_ROWS; lane += 2) {
      const pair = f64x2(real(values, int(rowOf, lane)), real(values, int(rowOf, lane + 1)));
      const placed = f64x2.mul(f64x2.sub(pair, f64x2.splat(centre)), f64x2.splat(scale));
      v128.store64_lane(into + 4 * lane, f32x4.demote_f64x2_zero(placed), 0);
    }
  }
}
