// Prepares the rows that are searched: one after another, in f64, with an even width.

const GOLDEN: u64 = 0x9e3779b97f4a7c15;

/**
 * Copies two columns, each `count` long, into the rows at `column` and the next. Notes their least values, greatest
 * values and variances in those three lists.
 */
export function placeColumns(
  pair: usize,
  count: i32,
  rows: usize,
  width: i32,
  column: i32,
  lows: usize,
  highs: usize,
  variances: usize,
): void {
  const length = (<usize>count) << 3;
  const offset = (<usize>column) << 3;
  let low = f64x2.splat(Infinity);
  let high = f64x2.neg(low);
  let sum = f64x2.splat(0);
  let squares = sum;
  for (let at = pair, to = rows + offset; at < pair + length; at += 8, to += (<usize>width) << 3) {
    const values = v128.load64_lane(at + length, v128.load64_zero(at), 1);
    v128.store(to, values);
    low = f64x2.pmin(low, values);
    high = f64x2.pmax(high, values);
    sum = f64x2.add(sum, values);
    squares = f64x2.add(squares, f64x2.mul(values, values));
  }
  const mean = f64x2.div(sum, f64x2.splat(count));
  v128.store(lows + offset, low);
  v128.store(highs + offset, high);
  v128.store(variances + offset, f64x2.sub(f64x2.div(squares, f64x2.splat(count)), f64x2.mul(mean, mean)));
}

function hashOf(row: usize, width: i32): i32 {
  let even: u64 = 0;
  let odd: u64 = 0;
  for (let at = row; at < row + ((<usize>width) << 3); at += 16) {
    even = (rotl<u64>(even, 27) ^ load<u64>(at)) * GOLDEN;
    odd = (rotl<u64>(odd, 27) ^ load<u64>(at, 8)) * GOLDEN;
  }
  const both = even + rotl<u64>(odd, 21);
  return <i32>(((both ^ (both >> 32)) * GOLDEN) >> 33);
}

function areSame(first: usize, second: usize, bytes: usize): bool {
  for (let at: usize = 0; at < bytes; at += 16) {
    if (v128.any_true(v128.xor(v128.load(first + at), v128.load(second + at)))) return false;
  }
  return true;
}

/**
 * Lists the rows, leaving out all but the first `k` copies of each: the later ones can never be among the nearest,
 * yet each would have to be measured. `table` has `tableSize` (a power of two) triples of zeros, for a row, its copies
 * and its hash. Returns how many are listed.
 */
export function listCandidates(
  rows: usize,
  count: i32,
  width: i32,
  k: i32,
  table: usize,
  tableSize: i32,
  into: usize,
): i32 {
  const rowBytes = (<usize>width) << 3;
  let listed = 0;
  for (let row = 0; row < count; row++) {
    const values = rows + <usize>row * rowBytes;
    const hash = hashOf(values, width);
    let entry = table;
    for (let place = hash; ; place++) {
      entry = table + <usize>(place & (tableSize - 1)) * 12;
      if (load<i32>(entry, 4) === 0) break;
      if (
        load<i32>(entry, 8) === hash &&
        areSame(values, rows + <usize>load<i32>(entry) * rowBytes, rowBytes)
      )
        break;
    }
    store<i32>(entry, row);
    store<i32>(entry, load<i32>(entry, 4) + 1, 4);
    store<i32>(entry, hash, 8);
    if (load<i32>(entry, 4) <= k) store<i32>(into + 4 * listed++, row);
  }
  return listed;
}
