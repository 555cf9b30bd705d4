// The cut of one column that most lowers Gini impurity. With class weights T in the node and L on the left, and
// their sums W and w, the gain is proportional to sum((L W - T w)^2) / (w (W - w)).
import { MOST_SHORT_WEIGHT } from '../layouts/cart';
import {
  codeCount,
  columnCodes,
  countCodes,
  ends,
  forgetCounts,
  gatherCodes,
  keys,
  present,
  sorted,
  sortRows,
} from './codes';
import { CONSTANT, NO_CUT, scoreOf } from './cut-score';
import { int, setInt, setLong } from './words';

/** For each of the node's rows: its weight in the low half, and its class's slot in the high half. */
let entries: usize = 0;
/** The entries in the form that `cutTwoCodes` needs, made when it first does. */
let spreads: usize = 0;
let isSpread = false;
let totals: usize = 0;
let shortTotals: usize = 0;
let left: usize = 0;
let runningSums: usize = 0;
/** All zeros between uses. */
export let histogram: usize = 0;
let histogramBytes: i32 = 0;

let size: i32 = 0;
let classes: i32 = 0;
let weight: i32 = 0;
let totalSquares: f64 = 0;

export function bindGini(
  shortTotalsAt: usize,
  leftAt: usize,
  runningSumsAt: usize,
  spreadsAt: usize,
  histogramAt: usize,
  bytes: i32,
): void {
  shortTotals = shortTotalsAt;
  left = leftAt;
  runningSums = runningSumsAt;
  spreads = spreadsAt;
  histogram = histogramAt;
  histogramBytes = bytes;
}

/** Sets the node to be cut. */
export function enterNode(entriesAt: usize, rows: i32, totalsAt: usize, slots: i32): void {
  entries = entriesAt;
  totals = totalsAt;
  isSpread = false;
  size = rows;
  classes = slots;
  weight = 0;
  totalSquares = 0;
  for (let slot = 0; slot < slots; slot++) {
    const total = int(totalsAt, slot);
    weight += total;
    totalSquares += <f64>total * <f64>total;
    store<i16>(shortTotals + (slot << 1), total);
  }
}

function better(best: i64, gain: f64, place: i32, first: i32, last: i32): i64 {
  return max(best, select<i64>(scoreOf(gain, place), NO_CUT, <u32>(place - first) <= <u32>(last - first)));
}

function gainOf(squares: f64, products: f64, part: f64, whole: f64, wholeSquares: f64): f64 {
  return (
    abs(whole * (whole * squares - 2 * part * products) + part * part * wholeSquares) /
    (part * (whole - part))
  );
}

function sumLanes(lanes: v128): f64 {
  const pairs = i32x4.add(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 2, 3));
  return <f64>(i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1));
}

/** For many rows a code: 16-bit class weights, eight to a vector. */
function cutByHistogram(distinct: i32, stride: i32, first: i32, last: i32): i64 {
  const bins = histogram,
    gathered = keys,
    rows = entries,
    codes = present,
    count = size,
    sums = left,
    all = shortTotals;
  let i = 0;
  do {
    const bin = bins + int(gathered, i) * stride + (load<i32>(rows + (i << 3), 4) << 1);
    store<u16>(bin, load<u16>(bin) + load<i32>(rows + (i << 3)));
  } while (++i < count);
  const zeros = i32x4.splat(0);
  for (let at = 0; at < stride; at += 16) v128.store(sums + at, zeros);
  const whole = <f64>weight,
    wholeSquares = totalSquares;
  let best = NO_CUT;
  for (let place = 0; place < distinct; place++) {
    const bin = bins + int(codes, place) * stride;
    let squares = zeros,
      products = zeros,
      part = zeros;
    for (let at = 0; at < stride; at += 16) {
      const sum = i16x8.add(v128.load(sums + at), v128.load(bin + at));
      v128.store(sums + at, sum);
      v128.store(bin + at, zeros);
      squares = i32x4.add(squares, i32x4.dot_i16x8_s(sum, sum));
      products = i32x4.add(products, i32x4.dot_i16x8_s(sum, v128.load(all + at)));
      part = i32x4.add(part, i32x4.extadd_pairwise_i16x8_s(sum));
    }
    const gain = inline.always(
      gainOf(sumLanes(squares), sumLanes(products), sumLanes(part), whole, wholeSquares),
    );
    best = inline.always(better(best, gain, place, first, last));
  }
  return best;
}

function sumProducts(low: v128, high: v128, otherLow: v128, otherHigh: v128): f64 {
  return sumLanes(i32x4.add(i32x4.dot_i16x8_s(low, otherLow), i32x4.dot_i16x8_s(high, otherHigh)));
}

/** For a column of two codes, and up to 16 classes: the class weights of the rows with code 0 add up in registers. */
function cutTwoCodes(column: i32, rows: usize, leafRows: i32): i64 {
  const cells = columnCodes(column),
    end = rows + (size << 2);
  let low = i32x4.splat(0),
    high = low,
    rowsLeft = low,
    spread = spreads;
  do {
    const isLeft = i32x4.add(v128.load32_splat(cells + (load<i32>(rows) << 2)), i32x4.splat(-1));
    low = i16x8.add(low, v128.and(isLeft, v128.load(spread)));
    high = i16x8.add(high, v128.and(isLeft, v128.load(spread, 16)));
    rowsLeft = i32x4.sub(rowsLeft, isLeft);
    spread += 32;
  } while ((rows += 4) < end);
  const smaller = min(i32x4.extract_lane(rowsLeft, 0), size - i32x4.extract_lane(rowsLeft, 0));
  if (smaller < leafRows) return smaller === 0 ? CONSTANT : NO_CUT;
  setLong(present, 0, (<i64>1) << 32);
  const ones = i16x8.splat(1);
  const squares = sumProducts(low, high, low, high);
  const products = sumProducts(low, high, v128.load(shortTotals), v128.load(shortTotals, 16));
  return scoreOf(gainOf(squares, products, sumProducts(low, high, ones, ones), weight, totalSquares), 0);
}

/** Writes each row's weight in its class's place among 16 short weights. */
function spreadEntries(): void {
  memory.fill(spreads, 0, size << 5);
  for (let i = 0; i < size; i++)
    store<u16>(spreads + (i << 5) + (int(entries, 2 * i + 1) << 1), int(entries, 2 * i));
  isSpread = true;
}

/** For few rows a code: moves one row at a time to the left, then reads the running sums at each cut. */
function cutBySorting(distinct: i32, first: i32, last: i32): i64 {
  sortRows(entries, size, distinct);
  const rows = sorted,
    cuts = ends,
    sums = left,
    all = totals,
    running = runningSums,
    count = int(cuts, last);
  for (let at = 0; at < classes << 2; at += 16) v128.store(sums + at, i32x4.splat(0));
  let squares: i64 = 0,
    products: i64 = 0,
    part = 0;
  let i = 0;
  do {
    const moved = int(rows, 2 * i);
    const slot = int(rows, 2 * i + 1);
    const before = int(sums, slot);
    setInt(sums, slot, before + moved);
    squares += <i64>moved * (2 * before + moved);
    products += <i64>moved * int(all, slot);
    part += moved;
    store<i64>(running + (i << 4), squares);
    store<i64>(running + (i << 4), products, 8);
    setInt(rows, 2 * i, part);
  } while (++i < count);
  const whole = <f64>weight,
    wholeSquares = totalSquares;
  let best = NO_CUT;
  do {
    i = int(cuts, first) - 1;
    const at = running + (i << 4);
    const gain = inline.always(
      gainOf(<f64>load<i64>(at), <f64>load<i64>(at, 8), <f64>int(rows, 2 * i), whole, wholeSquares),
    );
    best = max(best, scoreOf(gain, first));
  } while (++first <= last);
  return best;
}

/** The score of a column's best cut, whose place is in `present`; or NO_CUT, or CONSTANT. The lowest cut wins a tie. */
export function bestCut(column: i32, rows: usize, leafRows: i32): i64 {
  const vectors = (classes + 7) >> 3,
    count = codeCount(column);
  const fits = weight <= MOST_SHORT_WEIGHT && <i64>count * (vectors << 4) <= histogramBytes;
  if (fits && count === 2 && vectors <= 2) {
    if (!isSpread) spreadEntries();
    return cutTwoCodes(column, rows, leafRows);
  }
  if (fits && leafRows === 1 && count <= 64 && vectors <= 2) {
    const distinct = gatherCodes(column, rows, size);
    return distinct === 1 ? CONSTANT : cutByHistogram(distinct, vectors << 4, 0, distinct - 2);
  }
  const distinct = countCodes(column, rows, size);
  let first = 0,
    last = distinct - 2;
  while (int(ends, first) < leafRows) first++;
  while (last >= 0 && size - int(ends, last) < leafRows) last--;
  if (first <= last && (!fits || distinct * (vectors + 2) > 3 * size))
    return cutBySorting(distinct, first, last);
  forgetCounts(distinct);
  if (first > last) return distinct === 1 ? CONSTANT : NO_CUT;
  return cutByHistogram(distinct, vectors << 4, first, last);
}
