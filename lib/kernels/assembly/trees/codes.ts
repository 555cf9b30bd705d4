// Orders a node's rows by one column without sorting. Cells are stored as small whole codes (a number's rank, or a
// level), so the codes that occur are marked in a bit set and read back in ascending order.
//
// The hot loops of the tree kernels test at the bottom: V8 moves loop-invariant work into a loop that tests at the top.
import { addLong, int, long, setInt, setLong } from './words';

let codes: usize = 0;
let codeCounts: usize = 0;
let rowCount: i32 = 0;
/** A bit for each code, and a bit for each word of those. Both are all zeros between calls. */
let codeBits: usize = 0;
let wordBits: usize = 0;
/** The code of each of the node's rows, and the distinct ones among them, ascending. */
export let keys: usize = 0;
export let present: usize = 0;
/** For each code of `present`, the rows with that code or a lower one. */
export let ends: usize = 0;
export let sorted: usize = 0;
/** By code. All zeros between uses. */
export let counts: usize = 0;

export function bindCodes(
  rows: i32,
  codesAt: usize,
  codeCountsAt: usize,
  codeBitsAt: usize,
  wordBitsAt: usize,
  keysAt: usize,
  presentAt: usize,
  endsAt: usize,
  sortedAt: usize,
  countsAt: usize,
): void {
  rowCount = rows;
  codes = codesAt;
  codeCounts = codeCountsAt;
  codeBits = codeBitsAt;
  wordBits = wordBitsAt;
  keys = keysAt;
  present = presentAt;
  ends = endsAt;
  sorted = sortedAt;
  counts = countsAt;
}

export function columnCodes(column: i32): usize {
  return codes + ((<usize>column * <usize>rowCount) << 2);
}

export function codeCount(column: i32): i32 {
  return int(codeCounts, column);
}

/** Values that are all 0 or 1 are their own codes. Returns false, with `out` unfinished, at any other value. */
export function codeIndicator(values: usize, count: i32, out: usize): bool {
  for (const end = values + ((<usize>count) << 3); values < end; values += 8, out += 4) {
    const bits = load<u64>(values);
    const code = (bits >> 52) & 1;
    if (bits !== code * reinterpret<u64>(1.0)) return false;
    store<i32>(out, <i32>code);
  }
  return true;
}

/** Writes four codes a turn, needed or not, which spares most mispredicted branches. */
function listBits(bits: i64, first: i32, out: usize): usize {
  const end = out + ((<usize>popcnt(bits)) << 2);
  do {
    store<i32>(out, first + <i32>ctz(bits));
    bits &= bits - 1;
    store<i32>(out, first + <i32>ctz(bits), 4);
    bits &= bits - 1;
    store<i32>(out, first + <i32>ctz(bits), 8);
    bits &= bits - 1;
    store<i32>(out, first + <i32>ctz(bits), 12);
    bits &= bits - 1;
    out += 16;
  } while (bits);
  return end;
}

function listWords(words: i64, firstWord: i32, out: usize): usize {
  const bitSet = codeBits;
  for (; words; words &= words - 1) {
    const word = firstWord + <i32>ctz(words);
    out = inline.always(listBits(long(bitSet, word), word << 6, out));
    setLong(bitSet, word, 0);
  }
  return out;
}

function mark(bitSet: usize, index: i32): void {
  setLong(bitSet, index >> 6, long(bitSet, index >> 6) | ((<i64>1) << index));
}

function gather(cells: usize, rows: usize, out: usize, at: usize): i32 {
  const code = int(cells, load<i32>(rows + at));
  store<i32>(out + at, code);
  return code;
}

/** A row's code. If `binning`, its 64-bit entry is added to the code's bin; otherwise the code is kept in `out`. */
function take(cells: usize, rows: usize, out: usize, at: usize, binning: bool, entries: usize): i32 {
  if (!binning) return inline.always(gather(cells, rows, out, at));
  const code = int(cells, load<i32>(rows + at));
  addLong(out, code, load<i64>(entries + (at << 1)));
  return code;
}

/** Fills `keys` and `present` for one or more rows, and gives the number of distinct codes. */
export function gatherCodes(column: i32, rows: usize, size: i32): i32 {
  return inline.always(listCodes(column, rows, size, keys, false, 0));
}

/** As `gatherCodes`, but it sums the rows' entries by code and leaves `keys` alone. */
export function binCodes(column: i32, rows: usize, size: i32, entries: usize, bins: usize): i32 {
  return inline.always(listCodes(column, rows, size, bins, true, entries));
}

function listCodes(column: i32, rows: usize, size: i32, into: usize, binning: bool, entries: usize): i32 {
  const cells = columnCodes(column),
    count = codeCount(column),
    bitSet = codeBits;
  const end = (<usize>size) << 2;
  let at: usize = 0,
    out = present,
    summary: i64 = 0;
  if (count <= 64) {
    do summary |= (<i64>1) << inline.always(take(cells, rows, into, at, binning, entries));
    while ((at += 4) < end);
    out = inline.always(listBits(summary, 0, out));
  } else if (count <= 4096) {
    do {
      const code = inline.always(take(cells, rows, into, at, binning, entries));
      inline.always(mark(bitSet, code));
      summary |= (<i64>1) << (code >> 6);
    } while ((at += 4) < end);
    out = inline.always(listWords(summary, 0, out));
  } else {
    // Each bit of the summary stands for 2^spread words of `wordBits`.
    const spread = max(0, 14 - clz(count));
    do {
      const code = inline.always(take(cells, rows, into, at, binning, entries));
      inline.always(mark(bitSet, code));
      inline.always(mark(wordBits, code >> 6));
      summary |= (<i64>1) << (code >> (12 + spread));
    } while ((at += 4) < end);
    for (; summary; summary &= summary - 1) {
      const first = (<i32>ctz(summary)) << spread;
      for (let word = first; word < min(first + (1 << spread), (count >> 12) + 1); word++) {
        out = listWords(long(wordBits, word), word << 6, out);
        setLong(wordBits, word, 0);
      }
    }
  }
  return <i32>((out - present) >> 2);
}

function increment(counter: usize): i32 {
  const count = load<i32>(counter);
  store<i32>(counter, count + 1);
  return count;
}

/**
 * Fills `keys`, `present` and `ends`, and gives the number of distinct codes. Each present code's start is left in
 * `counts`, so `sortRows` or `forgetCounts` must follow.
 */
export function countCodes(column: i32, rows: usize, size: i32): i32 {
  const count = codeCount(column),
    gathered = keys,
    codes = present,
    next = counts,
    out = ends;
  const end = (<usize>size) << 2;
  let at: usize = 0,
    place = 0,
    passed = 0;
  // With few codes for the rows, it is quicker to visit them all than to mark those that occur.
  if (count <= 2 * size) {
    const cells = columnCodes(column);
    do increment(next + (inline.always(gather(cells, rows, gathered, at)) << 2));
    while ((at += 4) < end);
    let code = 0;
    do {
      const found = int(next, code);
      setInt(next, code, passed & (-found >> 31));
      setInt(codes, place, code++);
      setInt(out, place, (passed += found));
      place -= -found >> 31;
    } while (passed < size);
    return place;
  }
  const distinct = gatherCodes(column, rows, size);
  do increment(next + (load<i32>(gathered + at) << 2));
  while ((at += 4) < end);
  do {
    const found = int(next, int(codes, place));
    setInt(next, int(codes, place), passed);
    setInt(out, place, (passed += found));
  } while (++place < distinct);
  return distinct;
}

export function forgetCounts(distinct: i32): void {
  const next = counts,
    end = present + (distinct << 2);
  let at = present;
  do setInt(next, load<i32>(at), 0);
  while ((at += 4) < end);
}

/** Copies a 64-bit entry for each row last counted into `sorted`, by ascending code. */
export function sortRows(entries: usize, size: i32, distinct: i32): void {
  const next = counts,
    out = sorted,
    end = keys + (size << 2);
  let key = keys;
  do {
    setLong(out, increment(next + (load<i32>(key) << 2)), load<i64>(entries));
    entries += 8;
  } while ((key += 4) < end);
  forgetCounts(distinct);
}
