// Rows whose cells are all 0 or 1, one bit a cell. A squared distance is then the count of the bits that differ.
import { int, long, setLong } from '../trees/words';
import { offer, worstOf } from './lists';
import { hashColumn, listCandidates } from './rows';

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

function countDiffering(first: usize, second: usize, width: i32): i32 {
  let count: u64 = 0;
  for (const end = first + ((<usize>width) << 3); first < end; first += 16, second += 16) {
    count +=
      popcnt(load<u64>(first) ^ load<u64>(second)) + popcnt(load<u64>(first, 8) ^ load<u64>(second, 8));
  }
  return <i32>count;
}

/**
 * Fills the lists of the `queries` rows that follow the `count` training rows. `words` has `width` (even) columns of
 * them, `stride` bytes apart; `rows` is room for them row by row.
 */
export function searchBits(
  width: i32,
  stride: usize,
  count: i32,
  queries: i32,
  k: i32,
  tableSize: i32,
  words: usize,
  hashes: usize,
  table: usize,
  order: usize,
  rows: usize,
): void {
  const rowBytes = (<usize>width) << 3;
  for (let word = 0; word < width; word++) {
    const column = words + word * stride;
    hashColumn(column, count, hashes);
    for (let row = 0; row < count + queries; row++) setLong(rows + row * rowBytes, word, long(column, row));
  }
  const kept = listCandidates(words, stride, width, count, k, hashes, table, tableSize, order);
  for (let query = 0; query < queries; query++) searchRow(rows, width, order, kept, count, query);
}

export function searchRow(rows: usize, width: i32, order: usize, kept: i32, count: i32, query: i32): void {
  const rowBytes = (<usize>width) << 3;
  const asked = rows + (count + query) * rowBytes;
  let worst = i32.MAX_VALUE;
  for (let slot = 0; slot < kept; slot++) {
    const distance = countDiffering(asked, rows + int(order, slot) * rowBytes, width);
    if (distance >= worst) continue;
    offer(query, int(order, slot), distance);
    worst = <i32>min(worstOf(query), <f64>worst);
  }
}
