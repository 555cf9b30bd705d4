// The cut of one column that most lowers Gini impurity. With class weights T in the node and L on the left, and
// their sums W and w, the gain is proportional to sum((L W - T w)^2) / (w (W - w)).
//
// A cut is scored as one integer, its gain's bits above its place, so that the best is kept without a branch.
import { chainRows, codeCount, heads, keys, links, present, takeChain } from './codes';
import { addLong, int, long, setInt, setLong } from './words';

export const NO_CUT: i64 = -1;
export const PLACE_MASK: i64 = (1 << 26) - 1;
const MOST_SHORT_WEIGHT = 32767;

/** For each of the node's rows: its weight in the low half, and its class's slot in the high half. */
let entries: usize = 0;
let totals: usize = 0;
let shortTotals: usize = 0;
let left: usize = 0;
/** All zeros between uses. */
let histogram: usize = 0;
let histogramBytes: i32 = 0;

let size: i32 = 0;
let classes: i32 = 0;
let weight: i32 = 0;
let totalSquares: f64 = 0;
/** Cuts after these places in `present`, and those between them, leave enough rows on each side. */
let firstCut: i32 = 0;
let lastCut: i32 = 0;

export function bindGini(shortTotalsAt: usize, leftAt: usize, histogramAt: usize, bytes: i32): void {
  shortTotals = shortTotalsAt;
  left = leftAt;
  histogram = histogramAt;
  histogramBytes = bytes;
}

function scoreOf(gain: f64, place: i32): i64 {
  return (reinterpret<i64>(gain) | PLACE_MASK) ^ place;
}

export function placeOf(score: i64): i32 {
  return <i32>(~score & PLACE_MASK);
}

/** Sets the node to be cut. Gives a score that no cut can beat. */
export function enterNode(entriesAt: usize, rows: i32, totalsAt: usize, slots: i32): i64 {
  entries = entriesAt;
  totals = totalsAt;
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
  return slots > 2 ? i64.MAX_VALUE : scoreOf(<f64>int(totalsAt, 0) * <f64>int(totalsAt, 1), 0);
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

function cutTwoClasses(distinct: i32, first: i32, last: i32): i64 {
  const bins = histogram,
    gathered = keys,
    rows = entries,
    codes = present,
    count = size;
  for (let i = 0; i < count; i++) addLong(bins, int(gathered, i), long(rows, i));
  const whole = <f64>weight;
  const second = <f64>int(totals, 1);
  let sums: i64 = 0;
  let best = NO_CUT;
  for (let place = 0; place < distinct - 1; place++) {
    const code = int(codes, place);
    sums += long(bins, code);
    setLong(bins, code, 0);
    const part = <f64>(<i32>sums);
    const excess = <f64>(<i32>(sums >> 32)) * whole - second * part;
    best = inline.always(better(best, (excess * excess) / (part * (whole - part)), place, first, last));
  }
  setLong(bins, int(codes, distinct - 1), 0);
  return best;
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
  for (let i = 0; i < count; i++) {
    const entry = long(rows, i);
    const bin = bins + int(gathered, i) * stride + ((<i32>(entry >> 32)) << 1);
    store<u16>(bin, load<u16>(bin) + <i32>entry);
  }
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

/** For few rows a code: moves one row at a time to the left. */
function cutByChains(distinct: i32, first: i32, last: i32): i64 {
  chainRows(size);
  const starts = heads,
    next = links,
    rows = entries,
    codes = present,
    sums = left,
    all = totals;
  for (let at = 0; at < classes << 2; at += 16) v128.store(sums + at, i32x4.splat(0));
  const whole = <f64>weight,
    wholeSquares = totalSquares;
  let squares: i64 = 0,
    products: i64 = 0,
    part = 0;
  let best = NO_CUT;
  for (let place = 0; place < distinct - 1; place++) {
    let row = takeChain(starts, int(codes, place));
    do {
      const entry = long(rows, row - 1);
      const slot = <i32>(entry >> 32);
      const moved = <i32>entry;
      const before = int(sums, slot);
      setInt(sums, slot, before + moved);
      squares += <i64>moved * (2 * before + moved);
      products += <i64>moved * int(all, slot);
      part += moved;
      row = int(next, row);
    } while (row);
    const gain = inline.always(gainOf(<f64>squares, <f64>products, <f64>part, whole, wholeSquares));
    best = inline.always(better(best, gain, place, first, last));
  }
  takeChain(starts, int(codes, distinct - 1));
  return best;
}

function narrowCuts(distinct: i32, leafRows: i32): void {
  const counts = heads,
    gathered = keys,
    codes = present,
    count = size;
  for (let i = 0; i < count; i++) setInt(counts, int(gathered, i), int(counts, int(gathered, i)) + 1);
  let first = -1,
    last = distinct - 1;
  for (let rows = 0; rows < leafRows;) rows += int(counts, int(codes, ++first));
  for (let rows = 0; rows < leafRows;) rows += int(counts, int(codes, last--));
  for (let place = 0; place < distinct; place++) setInt(counts, int(codes, place), 0);
  firstCut = first;
  lastCut = last;
}

/** The score of the best cut of the column last gathered. The lowest cut wins a tie. */
export function bestCut(column: i32, distinct: i32, leafRows: i32): i64 {
  let first = 0,
    last = distinct - 2;
  if (leafRows > 1) {
    narrowCuts(distinct, leafRows);
    first = firstCut;
    last = lastCut;
    if (first > last) return NO_CUT;
  }
  if (classes == 2) return cutTwoClasses(distinct, first, last);
  const vectors = (classes + 7) >> 3;
  const fits = weight <= MOST_SHORT_WEIGHT && <i64>codeCount(column) * (vectors << 4) <= histogramBytes;
  return fits && 2 * distinct * (vectors + 2) <= 5 * size
    ? cutByHistogram(distinct, vectors << 4, first, last)
    : cutByChains(distinct, first, last);
}
