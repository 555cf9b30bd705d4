// Linear SVMs with the squared hinge loss on sparse rows, by dual coordinate descent (Hsieh and others, 2008).
// Eight machines share each pass over the rows, one in each lane of a pair of vectors.
import { LANES } from './layouts/sparse-svm';

const LANE_BYTES = 4 * LANES;

/** i32 by row, and one more: its first cell. Each cell is an i32 term and an f32 value. */
let starts: usize = 0,
  terms: usize = 0,
  values: usize = 0;
/** f32 by term and lane. */
let weights: usize = 0;
/** The margins of the row in hand. */
let low = f32x4.splat(0),
  high = f32x4.splat(0);

export function bind(startsAt: usize, termsAt: usize, valuesAt: usize, weightsAt: usize): void {
  starts = startsAt;
  terms = termsAt;
  values = valuesAt;
  weights = weightsAt;
}

/** Sets the row's margins, and gives its squared length. */
function measure(row: i32): f32 {
  let first = f32x4.splat(0),
    second = first,
    squares = first;
  const end = <usize>load<i32>(starts + 4 * row, 4) * 4;
  for (let cell = <usize>load<i32>(starts + 4 * row) * 4; cell < end; cell += 4) {
    const at = weights + <usize>load<i32>(terms + cell) * LANE_BYTES;
    const value = v128.load32_splat(values + cell);
    first = f32x4.add(first, f32x4.mul(value, v128.load(at)));
    second = f32x4.add(second, f32x4.mul(value, v128.load(at, 16)));
    squares = f32x4.add(squares, f32x4.mul(value, value));
  }
  low = first;
  high = second;
  return f32x4.extract_lane(squares, 0);
}

/** Moves four multipliers to their best values, and gives the factor of the row that their weights gain. */
function step(margins: v128, signs: v128, multipliers: usize, ridge: v128, curvature: v128): v128 {
  const before = v128.load(multipliers);
  // The sign of a row that a lane holds out is 0, and so then is its slope.
  const slope = f32x4.add(f32x4.sub(f32x4.mul(signs, margins), f32x4.abs(signs)), f32x4.mul(before, ridge));
  const after = f32x4.pmax(f32x4.splat(0), f32x4.sub(before, f32x4.div(slope, curvature)));
  v128.store(multipliers, after);
  return f32x4.mul(signs, f32x4.sub(after, before));
}

/** One pass over the rows in `order`. `signs` and `multipliers` are f32 by row and lane. */
export function sweep(order: usize, rows: i32, signs: usize, multipliers: usize, penalty: f32): void {
  const ridge = f32x4.splat(1 / (2 * penalty));
  for (let i = 0; i < rows; i++) {
    const row = load<i32>(order + 4 * i);
    const own = <usize>row * LANE_BYTES;
    const curvature = f32x4.add(f32x4.splat(measure(row)), ridge);
    const first = step(low, v128.load(signs + own), multipliers + own, ridge, curvature);
    const second = step(high, v128.load(signs + own, 16), multipliers + own + 16, ridge, curvature);
    if (!v128.any_true(v128.or(f32x4.abs(first), f32x4.abs(second)))) continue;
    const end = <usize>load<i32>(starts + 4 * row, 4) * 4;
    for (let cell = <usize>load<i32>(starts + 4 * row) * 4; cell < end; cell += 4) {
      const at = weights + <usize>load<i32>(terms + cell) * LANE_BYTES;
      const value = v128.load32_splat(values + cell);
      v128.store(at, f32x4.add(v128.load(at), f32x4.mul(value, first)));
      v128.store(at, f32x4.add(v128.load(at, 16), f32x4.mul(value, second)), 16);
    }
  }
}

/** Writes f32 by row and lane. */
export function writeMargins(rows: i32, into: usize): void {
  for (let row = 0; row < rows; row++, into += LANE_BYTES) {
    measure(row);
    v128.store(into, low);
    v128.store(into, high, 16);
  }
}
