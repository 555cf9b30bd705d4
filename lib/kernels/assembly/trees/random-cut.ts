// One cut of a column, drawn evenly between the node's lowest and highest codes (Geurts, Ernst and Wehenkel, 2006).
import { columnCodes, keys, present } from './codes';
import { CONSTANT, NO_CUT, PLACE_MASK } from './cut-score';
import { int, long, setInt } from './words';

/**
 * Scores the cut as `bestCut` does, and leaves its two sides' codes first in `present`. Every row weighs 1. `left` has
 * room for each slot's rows.
 */
export function randomCut(
  column: i32,
  rows: usize,
  size: i32,
  entries: usize,
  totals: usize,
  slots: i32,
  left: usize,
  leafRows: i32,
  random: u32,
): i64 {
  const cells = columnCodes(column),
    gathered = keys;
  let low = i32.MAX_VALUE,
    high = 0,
    i = 0;
  do {
    const code = int(cells, int(rows, i));
    setInt(gathered, i, code);
    low = min(low, code);
    high = max(high, code);
  } while (++i < size);
  if (low === high) return CONSTANT;
  const cut = low + <i32>((<u64>random * <u64>(high - low)) >> 32);

  // An entry is its slot above a weight of 1, so with two slots one sum counts both.
  let sum: i64 = 0;
  i = 0;
  if (slots === 2) {
    do sum += long(entries, i) & (<i64>((int(gathered, i) - cut - 1) >> 31));
    while (++i < size);
    setInt(left, 0, <i32>sum - <i32>(sum >> 32));
    setInt(left, 1, <i32>(sum >> 32));
  } else {
    for (let slot = 0; slot < slots; slot++) setInt(left, slot, 0);
    do {
      const slot = int(entries, 2 * i + 1),
        goesLeft = <i32>(int(gathered, i) <= cut);
      setInt(left, slot, int(left, slot) + goesLeft);
      sum += goesLeft;
    } while (++i < size);
  }
  const leftRows = <i32>sum;
  if (min(leftRows, size - leftRows) < leafRows) return NO_CUT;

  let squares: f64 = 0;
  for (let slot = 0; slot < slots; slot++) {
    const excess = <f64>int(left, slot) * size - <f64>int(totals, slot) * leftRows;
    squares += excess * excess;
  }
  setInt(present, 0, cut);
  setInt(present, 1, cut + 1);
  return reinterpret<i64>(squares / (<f64>leftRows * (size - leftRows))) | PLACE_MASK;
}
