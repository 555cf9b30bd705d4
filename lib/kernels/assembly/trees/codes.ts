// Orders a node's rows by one column without sorting. Cells are stored as small whole codes (a number's rank, or a
// level), so the codes that occur are marked in a bit set and read back in ascending order.
import { int, long, setInt, setLong } from './words';

let codes: usize = 0;
let codeCounts: usize = 0;
let rowCount: i32 = 0;
/** A bit for each code, and a bit for each word of those. Both are all zeros between calls. */
let codeBits: usize = 0;
let wordBits: usize = 0;
/** The code of each of the node's rows, and the distinct ones among them, ascending. */
export let keys: usize = 0;
export let present: usize = 0;
/** Rows chained by code, numbered from 1. `heads` is all zeros between uses. */
export let heads: usize = 0;
export let links: usize = 0;

export function bindCodes(
  rows: i32,
  codesAt: usize,
  codeCountsAt: usize,
  codeBitsAt: usize,
  wordBitsAt: usize,
  keysAt: usize,
  presentAt: usize,
  headsAt: usize,
  linksAt: usize,
): void {
  rowCount = rows;
  codes = codesAt;
  codeCounts = codeCountsAt;
  codeBits = codeBitsAt;
  wordBits = wordBitsAt;
  keys = keysAt;
  present = presentAt;
  heads = headsAt;
  links = linksAt;
}

export function columnCodes(column: i32): usize {
  return codes + ((<usize>column * <usize>rowCount) << 2);
}

export function codeCount(column: i32): i32 {
  return int(codeCounts, column);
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

function gather(cells: usize, rows: usize, out: usize, i: i32): i32 {
  const code = int(cells, int(rows, i));
  setInt(out, i, code);
  return code;
}

/** Fills `keys` and `present` for one or more rows, and gives the number of distinct codes. */
export function gatherCodes(column: i32, rows: usize, size: i32): i32 {
  const cells = columnCodes(column);
  const count = codeCount(column);
  const gathered = keys;
  const bitSet = codeBits;
  let out = present;
  let summary: i64 = 0;
  if (count <= 64) {
    for (let i = 0; i < size; i++) summary |= (<i64>1) << inline.always(gather(cells, rows, gathered, i));
    out = inline.always(listBits(summary, 0, out));
  } else if (count <= 4096) {
    for (let i = 0; i < size; i++) {
      const code = inline.always(gather(cells, rows, gathered, i));
      inline.always(mark(bitSet, code));
      summary |= (<i64>1) << (code >> 6);
    }
    out = inline.always(listWords(summary, 0, out));
  } else {
    // Each bit of the summary stands for 2^spread words of `wordBits`.
    const spread = max(0, 14 - clz(count));
    for (let i = 0; i < size; i++) {
      const code = inline.always(gather(cells, rows, gathered, i));
      inline.always(mark(bitSet, code));
      mark(wordBits, code >> 6);
      summary |= (<i64>1) << (code >> (12 + spread));
    }
    for (; summary; summary &= summary - 1) {
      const first = (<i32>ctz(summary)) << spread;
      for (let at = first; at < min(first + (1 << spread), (count >> 12) + 1); at++) {
        out = listWords(long(wordBits, at), at << 6, out);
        setLong(wordBits, at, 0);
      }
    }
  }
  return <i32>((out - present) >> 2);
}

export function chainRows(size: i32): void {
  const gathered = keys;
  const first = heads;
  const next = links;
  for (let i = 0; i < size; i++) {
    const code = int(gathered, i);
    setInt(next, i + 1, int(first, code));
    setInt(first, code, i + 1);
  }
}

/** The first row of a code's chain, which is then forgotten. */
export function takeChain(first: usize, code: i32): i32 {
  const row = int(first, code);
  setInt(first, code, 0);
  return row;
}
