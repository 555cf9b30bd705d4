// Rows whose cells are all 0 or 1, one bit a cell. A squared distance is then the count of the bits that differ.
import { offer, startLists, worstOf } from './lists';

/** Sets bit `column` of each of `count` rows from the values. Returns false if one of them is neither 0 nor 1. */
export function packColumn(values: usize, count: i32, column: i32, words: usize): bool {
  const bit = i64x2.splat((<u64>1) << (<u64>column));
  let valid = i64x2.splat(-1);
  for (let at: usize = 0; at < (<usize>count) << 3; at += 16) {
    const pair = v128.load(values + at);
    const isOne = f64x2.eq(pair, f64x2.splat(1));
    valid = v128.and(valid, v128.or(isOne, f64x2.eq(pair, f64x2.splat(0))));
    v128.store(words + at, v128.or(v128.load(words + at), v128.and(isOne, bit)));
  }
  return i64x2.all_true(valid);
}

/** Moves one word of each of `count` rows into the rows, which are `width` words wide, and clears it. */
export function placeWords(words: usize, count: i32, rows: usize, width: i32, word: i32): void {
  for (let row: usize = 0; row < <usize>count; row++) {
    store<u64>(rows + ((row * width + word) << 3), load<u64>(words + (row << 3)));
  }
  memory.fill(words, 0, (<usize>count) << 3);
}

function countDiffering(first: usize, second: usize, width: i32): i32 {
  let count: u64 = 0;
  for (const end = first + ((<usize>width) << 3); first < end; first += 16, second += 16) {
    count +=
      popcnt(load<u64>(first) ^ load<u64>(second)) + popcnt(load<u64>(first, 8) ^ load<u64>(second, 8));
  }
  return <i32>count;
}

/** Finds the `k` nearest to row `query` among the `count` rows that `order` lists, ascending. `width` is even. */
export function searchBits(
  rows: usize,
  width: i32,
  order: usize,
  count: i32,
  query: i32,
  k: i32,
  neighbours: usize,
  distances: usize,
): void {
  startLists(neighbours, distances, k, 1);
  const rowBytes = (<usize>width) << 3;
  const asked = rows + <usize>query * rowBytes;
  let worst = i32.MAX_VALUE;
  for (let slot = 0; slot < count; slot++) {
    const row = load<i32>(order + ((<usize>slot) << 2));
    const distance = countDiffering(asked, rows + <usize>row * rowBytes, width);
    if (distance >= worst) continue;
    offer(0, row, distance);
    worst = <i32>min(worstOf(0), <f64>worst);
  }
}
