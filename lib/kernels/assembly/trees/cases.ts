// C4.5's weighted training rows, on a stack that lies last in memory and grows it. A node's cases are reordered in
// place for its children, and copied to the top only when fractions of the cases with a missing cell must join them.
import { codeCount, columnCodes, countCodes, counts, ends, forgetCounts, keys, present } from './codes';
import { int, real, setInt, setReal } from './words';

/** A case is its row and its class (i32), then its weight (f64). */
export const CASE_BYTES = 16;

let stack: usize = 0;
/** Room for a case of every row. */
export let spare: usize = 0;
/** The numbers that go to and from the caller. */
let exchange: usize = 0;
/** Four weights for each class, so that additions do not queue up, and whether it has been seen. Zeros between uses. */
let sums: usize = 0,
  seen: usize = 0;

export function caseAt(index: i32): usize {
  return stack + ((<usize>index) << 4);
}

export function weightAt(at: usize): f64 {
  return load<f64>(at, 8);
}

/** Starts the stack with every row, at weight 1. */
export function bindStack(
  rows: i32,
  labels: usize,
  sumsAt: usize,
  seenAt: usize,
  exchangeAt: usize,
  spareAt: usize,
  stackAt: usize,
): void {
  sums = sumsAt;
  seen = seenAt;
  exchange = exchangeAt;
  spare = spareAt;
  stack = stackAt;
  for (let row = 0; row < rows; row++) {
    setInt(caseAt(row), 0, row);
    setInt(caseAt(row), 1, int(labels, row));
    setReal(caseAt(row), 1, 1);
  }
}

function addCases(start: i32, end: i32, share: f64, listed: i32): i32 {
  const totals = sums,
    marks = seen;
  for (let at = caseAt(start), last = caseAt(end); at < last; at += CASE_BYTES) {
    const label = int(at, 1),
      weight = weightAt(at) * share;
    if (!load<u8>(marks + label) && weight > 0) {
      store<u8>(marks + label, 1);
      setReal(exchange, 2 * listed++, label);
    }
    const sum = totals + (label << 5) + ((at >> 1) & 24);
    store<f64>(sum, load<f64>(sum) + weight);
  }
  return listed;
}

/** Lists each class of one run and a share of another, with its weight. Gives how many. */
export function tally(start: i32, end: i32, otherStart: i32, otherEnd: i32, share: f64): i32 {
  const listed = addCases(otherStart, otherEnd, share, addCases(start, end, 1, 0));
  for (let i = 0; i < listed; i++) {
    const label = <i32>real(exchange, 2 * i);
    const own = sums + (label << 5);
    setReal(exchange, 2 * i + 1, real(own, 0) + real(own, 1) + real(own, 2) + real(own, 3));
    v128.store(own, f64x2.splat(0));
    v128.store(own, f64x2.splat(0), 16);
    store<u8>(seen + label, 0);
  }
  return listed;
}

function weightOf(start: i32, end: i32): f64 {
  let even: f64 = 0,
    odd: f64 = 0,
    at = caseAt(start);
  for (const last = caseAt(end - 1); at < last; at += 2 * CASE_BYTES) {
    even += weightAt(at);
    odd += weightAt(at + CASE_BYTES);
  }
  return even + odd + (at < caseAt(end) ? weightAt(at) : 0);
}

/** Lists a branch's key, end and weight, unless it is empty. */
function listBranch(listed: i32, key: i32, start: i32, end: i32): i32 {
  setReal(exchange, 3 * listed, key);
  setReal(exchange, 3 * listed + 1, end);
  setReal(exchange, 3 * listed + 2, weightOf(start, end));
  return listed + <i32>(end > start);
}

/**
 * Puts the cases with codes up to `cut` first and the missing cells last, and gives the number of branches listed.
 * Each case is written to both sides and kept on one, since a branch here would often be mispredicted.
 */
export function divideAtCut(start: i32, end: i32, column: i32, cut: i32): i32 {
  const codes = columnCodes(column),
    missingCode = codeCount(column) - 1,
    last = caseAt(end),
    spareEnd = spare + ((end - start) << 4);
  let at = caseAt(start),
    low = at,
    high = spare,
    missing = spareEnd;
  do {
    const moved = v128.load(at),
      code = int(codes, load<i32>(at));
    if (code === missingCode) {
      v128.store((missing -= CASE_BYTES), moved);
      continue;
    }
    v128.store(low, moved);
    v128.store(high, moved);
    const step = ((cut - code) >> 31) & CASE_BYTES;
    low += CASE_BYTES - step;
    high += step;
  } while ((at += CASE_BYTES) < last);
  memory.copy(low, spare, high - spare);
  const middle = <i32>((low - stack) >> 4),
    known = middle + <i32>((high - spare) >> 4);
  for (at = last; missing < spareEnd; missing += CASE_BYTES)
    v128.store((at -= CASE_BYTES), v128.load(missing));
  return listBranch(listBranch(0, 0, start, middle), 1, middle, known);
}

/** Sorts the cases by level, with the missing cells last, and gives the number of branches listed. */
export function divideByLevel(start: i32, end: i32, column: i32, rows: usize): i32 {
  const size = end - start,
    first = caseAt(start),
    copies = spare;
  for (let i = 0; i < size; i++) {
    setInt(rows, i, load<i32>(first + (i << 4)));
    v128.store(copies + (i << 4), v128.load(first + (i << 4)));
  }
  const distinct = countCodes(column, rows, size),
    next = counts,
    codes = keys;
  for (let i = 0; i < size; i++) {
    const place = int(next, int(codes, i));
    setInt(next, int(codes, i), place + 1);
    v128.store(first + (place << 4), v128.load(copies + (i << 4)));
  }
  forgetCounts(distinct);
  let listed = 0;
  for (; listed < distinct && int(present, listed) < codeCount(column) - 1; listed++)
    listBranch(
      listed,
      int(present, listed),
      start + (listed ? int(ends, listed - 1) : 0),
      start + int(ends, listed),
    );
  return listed;
}

/** Copies a share of each case to `top`, and gives the new top; or -1 if memory has run out. */
export function push(start: i32, end: i32, share: f64, top: i32): i32 {
  const pages = <i32>((<u64>stack + ((<u64>(top + end - start)) << 4)) >> 16) + 1 - memory.size();
  if (pages > 0 && memory.grow(max(pages, top >> 12)) < 0) return -1;
  let to = caseAt(top);
  for (let at = caseAt(start), last = caseAt(end); at < last; at += CASE_BYTES) {
    const weight = weightAt(at) * share;
    store<i64>(to, load<i64>(at));
    store<f64>(to, weight, 8);
    if (weight > 0) to += CASE_BYTES;
  }
  return <i32>((to - stack) >> 4);
}
