// Finds the cells of a column that are above its least value.

export function leastOf(values: usize, count: i32): f64 {
  const last = values + ((<usize>(count - 1)) << 3);
  let low = v128.load64_splat(last);
  for (; values < last; values += 16) low = f64x2.pmin(low, v128.load(values));
  return min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1));
}

/** Writes the place and excess of each value above `low`, and returns how many. Both lists need one spare place. */
export function listAbove(values: usize, count: i32, low: f64, places: usize, excesses: usize): i32 {
  let listed: usize = 0;
  // Every cell is written and only some are kept, which spares a branch that cannot be predicted.
  for (let place = 0; place < count; place++, values += 8) {
    const excess = load<f64>(values) - low;
    store<i32>(places + (listed << 2), place);
    store<f64>(excesses + (listed << 3), excess);
    listed += <usize>(reinterpret<i64>(excess) > 0);
  }
  return <i32>listed;
}
