// Takes away the cases that a rule of PART covers. Its conditions narrow a list of them, one at a time.
import { TOLERANCE } from '../layouts/gain-ratio';
import { CASE_BYTES, caseAt, spare, weightAt } from './cases';
import { codeCount, columnCodes } from './codes';
import { int } from './words';

/** The list lies in the spare room: each case's row and place (i32), and how far it is covered (f64). */
let listEnd: usize = 0;

export function startCover(start: i32, end: i32): void {
  let to = spare;
  for (let place = start; place < end; place++, to += CASE_BYTES) {
    store<i32>(to, load<i32>(caseAt(place)));
    store<i32>(to, place, 4);
    store<f64>(to, 1, 8);
  }
  listEnd = to;
}

/** Keeps the cases whose code is from `least` to `most`, and `share` of those whose cell is missing. */
export function narrowCover(column: i32, least: i32, most: i32, share: f64): void {
  const codes = columnCodes(column),
    missingCode = codeCount(column) - 1;
  let to = spare;
  for (let at = to, end = listEnd; at < end; at += CASE_BYTES) {
    const code = int(codes, load<i32>(at));
    v128.store(to, v128.load(at));
    if (code === missingCode) {
      store<f64>(to, weightAt(at) * share, 8);
      to += CASE_BYTES;
    } else to += (<usize>(<u32>(code - least) <= <u32>(most - least))) << 4;
  }
  listEnd = to;
}

/** Leaves of each listed case what is not covered, and closes the gaps up to `end`. Gives the new end. */
export function removeCovered(end: i32): i32 {
  let from = 0,
    removed = 0;
  for (let at = spare; at < listEnd; at += CASE_BYTES) {
    const place = int(at, 1),
      uncovered = 1 - weightAt(at);
    store<f64>(caseAt(place), weightAt(caseAt(place)) * uncovered, 8);
    if (uncovered > TOLERANCE && weightAt(caseAt(place)) > 0) continue;
    if (removed && place > from) memory.copy(caseAt(from - removed), caseAt(from), (place - from) << 4);
    from = place + 1;
    removed++;
  }
  if (removed) memory.copy(caseAt(from - removed), caseAt(from), (end - from) << 4);
  return end - removed;
}
