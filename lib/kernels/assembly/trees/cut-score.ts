// A cut is scored as one integer, its gain's bits above its place, so that the best is kept without a branch.

export const NO_CUT: i64 = -1;
export const CONSTANT: i64 = -2;
export const PLACE_MASK: i64 = (1 << 26) - 1;

export function scoreOf(gain: f64, place: i32): i64 {
  return (reinterpret<i64>(gain) | PLACE_MASK) ^ place;
}

export function placeOf(score: i64): i32 {
  return <i32>(~score & PLACE_MASK);
}
