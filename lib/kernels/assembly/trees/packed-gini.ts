// The Gini cut of gini.ts for a node of two or three classes, whose entries are packed as fields that one addition
// sums: the row's weight, its weight in each class but the first, and 1.
import { binCodes, codeCount, columnCodes, present } from './codes';
import { CONSTANT, NO_CUT, scoreOf } from './cut-score';
import { addLong, int, long, setInt, setLong } from './words';

function fieldBits(classes: i32): i32 {
  return classes === 2 ? 21 : 16;
}

/** Field 0 is the weight, and field `classes` the rows. */
export function fieldOf(sums: i64, classes: i32, field: i32): i32 {
  return (<i32>(sums >> (field * fieldBits(classes)))) & ((1 << fieldBits(classes)) - 1);
}

/** Packs a node's entries, and gives their sum; or 0, if there are too many classes or too much weight. */
export function pack(entries: usize, size: i32, totals: usize, classes: i32): i64 {
  if (classes < 2 || classes > 3) return 0;
  const bits = fieldBits(classes);
  if ((int(totals, 0) + int(totals, 1) + (classes === 3 ? int(totals, 2) : 0)) >> bits) return 0;
  let sums: i64 = 0;
  for (let i = 0; i < size; i++) {
    const own = <i64>int(entries, 2 * i);
    setLong(entries, i, own | (own << (int(entries, 2 * i + 1) * bits)) | ((<i64>1) << (classes * bits)));
    sums += long(entries, i);
  }
  return sums;
}

/** The score of the cut that has `sums` on its left, in a node of these weights and rows. */
function scoreCut(
  sums: i64,
  classes: i32,
  whole: f64,
  second: f64,
  third: f64,
  least: i32,
  most: i32,
  place: i32,
): i64 {
  const part = <f64>inline.always(fieldOf(sums, classes, 0));
  const excess = <f64>inline.always(fieldOf(sums, classes, 1)) * whole - second * part;
  let squares = excess * excess;
  if (classes === 3) {
    // The first class's excess is minus the sum of the others'.
    const other = <f64>inline.always(fieldOf(sums, classes, 2)) * whole - third * part;
    squares += other * (other + excess);
  }
  const rowsLeft = inline.always(fieldOf(sums, classes, classes));
  // Too few rows on either side sets the sign bit, and with it every bit of the score.
  return (
    scoreOf(squares / (part * (whole - part)), place) |
    (<i64>(((rowsLeft - least) | (most - rowsLeft)) >> 31))
  );
}

/** Sums the entries by code, fills `present`, and gives the number of distinct codes. */
export function binEntries(column: i32, rows: usize, size: i32, entries: usize, bins: usize): i32 {
  const count = codeCount(column);
  if (count > 2 * size) return inline.always(binCodes(column, rows, size, entries, bins));
  const cells = columnCodes(column),
    codes = present,
    end = entries + (size << 3);
  do {
    addLong(bins, int(cells, load<i32>(rows)), load<i64>(entries));
    rows += 4;
  } while ((entries += 8) < end);
  let distinct = 0,
    code = 0;
  do {
    setInt(codes, distinct, code);
    distinct += <i32>(long(bins, code) !== 0);
  } while (++code < count);
  return distinct;
}

/** For a column of two codes, the entries with the first add up in a register. */
function sumFirstCode(cells: usize, rows: usize, size: i32, entries: usize): i64 {
  const end = entries + (size << 3);
  let sums: i64 = 0;
  do {
    sums += load<i64>(entries) & (<i64>load<u32>(cells + (load<i32>(rows) << 2)) - 1);
    rows += 4;
  } while ((entries += 8) < end);
  return sums;
}

function cut(
  column: i32,
  rows: usize,
  entries: usize,
  all: i64,
  classes: i32,
  leafRows: i32,
  bins: usize,
): i64 {
  const size = inline.always(fieldOf(all, classes, classes)),
    whole = <f64>inline.always(fieldOf(all, classes, 0)),
    second = <f64>inline.always(fieldOf(all, classes, 1)),
    third = <f64>inline.always(fieldOf(all, classes, 2));
  if (codeCount(column) === 2) {
    const sums = inline.always(sumFirstCode(columnCodes(column), rows, size, entries));
    setLong(present, 0, (<i64>1) << 32);
    const score = inline.always(scoreCut(sums, classes, whole, second, third, leafRows, size - leafRows, 0));
    return select<i64>(CONSTANT, score, (<i32>(sums === 0)) | (<i32>(sums === all)));
  }
  const last = binEntries(column, rows, size, entries, bins) - 1,
    codes = present;
  setLong(bins, int(codes, last), 0);
  if (last === 0) return CONSTANT;
  let sums: i64 = 0,
    best = NO_CUT,
    place = 0;
  do {
    const code = int(codes, place);
    sums += long(bins, code);
    setLong(bins, code, 0);
    best = max(
      best,
      inline.always(scoreCut(sums, classes, whole, second, third, leafRows, size - leafRows, place)),
    );
  } while (++place < last);
  return best;
}

/** As `bestCut`. `all` is the sum of the entries, and `bins` all zeros. Each inlined copy has a constant for the classes. */
export function bestPackedCut(
  column: i32,
  rows: usize,
  entries: usize,
  all: i64,
  classes: i32,
  leafRows: i32,
  bins: usize,
): i64 {
  return classes === 2
    ? inline.always(cut(column, rows, entries, all, 2, leafRows, bins))
    : inline.always(cut(column, rows, entries, all, 3, leafRows, bins));
}
