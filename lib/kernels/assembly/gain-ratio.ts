// Scores every column as the test at one node of a C4.5 tree (Quinlan, 1993), with the charge for choosing a
// threshold from Quinlan (1996). lib/learners/c45/selection.ts lays out the memory and picks the test.
//
// A column's rows are grouped by code in one of two ways: binned by code and class where the node has many rows for
// each bin, and sorted otherwise.
import { HISTOGRAM_BYTES, NO_PATH, Result, SLOT_SHIFT, TOLERANCE } from './layouts/gain-ratio';
import { CASE_BYTES, caseAt, weightAt } from './trees/cases';
import { codeCount, columnCodes, countCodes, ends, present, sorted, sortRows } from './trees/codes';
import { bothSides, informationOf, ONE, term, toReal, wholeTerms } from './trees/information';
import { binnedRowsOf, changedRows, changes, histogramsOf, listChanges, recall } from './trees/memories';
import { addLong, int, long, real, setInt, setLong, setReal } from './trees/words';

export { bindStack, divideAtCut, divideByLevel, push, tally } from './trees/cases';
export { bindCodes } from './trees/codes';
export { narrowCover, removeCovered, startCover } from './trees/cover';
export { bindTerms } from './trees/information';
export { bindMemories, listChanges } from './trees/memories';

const LEAF_WEIGHT: f64 = 2;
const MOST_SIDE_WEIGHT: f64 = 25;
const RESULT_BYTES = 8 * Result.Fields;
const WEIGHT_MASK: i64 = ((<i64>1) << SLOT_SHIFT) - 1;
/** With fewer rows for each class, or fewer binned columns, a node is binned sooner than it is recalled. */
const LEAST_RECALLED_ROWS = 48;
const LEAST_RECALLED_COLUMNS = 8;
const UNIT: i64 = <i64>ONE;

let rows: usize = 0,
  slotOf: usize = 0,
  entries: usize = 0;
/** For each row or bin in order: the weight up to it, and the class terms of both sides of a cut after it. */
let running: usize = 0;
/** By class slot: weight in the node, in its rows with a known cell, and left of the cut; and a cached term. */
let totals: usize = 0,
  knownTotals: usize = 0,
  left: usize = 0,
  terms: usize = 0;
/** Four histograms, all zeros between uses. */
let histograms: usize = 0;
let columnCount = 0,
  numeric: usize = 0,
  binnedColumns: usize = 0,
  results: usize = 0;
let classCount = 0;

/** The node in hand. `information` is in the classes of all its rows, `before` of those with a known cell. */
let classes = 0,
  wholeWeights = false;
let total: i64 = 0,
  knownTotal: i64 = 0;
let information: f64 = 0,
  before: f64 = 0;

export function bindCases(rowsAt: usize, slotOfAt: usize, entriesAt: usize, runningAt: usize): void {
  rows = rowsAt;
  slotOf = slotOfAt;
  entries = entriesAt;
  running = runningAt;
}

export function bindClasses(
  count: i32,
  totalsAt: usize,
  knownAt: usize,
  leftAt: usize,
  termsAt: usize,
): void {
  classCount = count;
  totals = totalsAt;
  knownTotals = knownAt;
  left = leftAt;
  terms = termsAt;
}

export function bindColumns(
  count: i32,
  histogramsAt: usize,
  numericAt: usize,
  binnedAt: usize,
  resultsAt: usize,
): void {
  columnCount = count;
  histograms = histogramsAt;
  numeric = numericAt;
  binnedColumns = binnedAt;
  results = resultsAt;
}

/** Sets `left` to the class weights of one group of rows, and gives their sum. */
function takeGroup(place: i32, bins: usize): i64 {
  let sum: i64 = 0;
  const bin = bins + ((int(present, place) * classes) << 3);
  for (let slot = 0; slot < classes; slot++) {
    setLong(left, slot, bins ? long(bin, slot) : 0);
    sum += long(left, slot);
  }
  if (bins) return sum;
  for (let i = place ? int(ends, place - 1) : 0; i < int(ends, place); i++) {
    addLong(left, <i32>(long(sorted, i) >> SLOT_SHIFT), long(sorted, i) & WEIGHT_MASK);
    sum += long(sorted, i) & WEIGHT_MASK;
  }
  return sum;
}

function report(result: usize, gain: f64, branchTerms: f64): void {
  const splitInformation = term(wholeTerms, total) - branchTerms - term(wholeTerms, total - knownTotal);
  store<f64>(result + 8 * Result.Gain, gain / toReal(total));
  store<f64>(result + 8 * Result.Ratio, splitInformation > TOLERANCE ? gain / splitInformation : 0);
}

function scoreLevels(distinct: i32, bins: usize, result: usize): void {
  let after: f64 = 0,
    branchTerms: f64 = 0,
    largeBranches = 0;
  for (let place = 0; place < distinct; place++) {
    const weight = takeGroup(place, bins);
    after += informationOf(left, classes, weight);
    branchTerms += term(wholeTerms, weight);
    largeBranches += <i32>(toReal(weight) > LEAF_WEIGHT - TOLERANCE);
  }
  if (largeBranches >= 2) report(result, before - after > TOLERANCE ? before - after : 0, branchTerms);
}

function runOverBins(distinct: i32, bins: usize, known: usize, whole: bool): void {
  const table = wholeTerms,
    sums = left,
    stride = classes;
  for (let slot = 0; slot < stride; slot++) setLong(sums, slot, 0);
  const codes = present,
    cuts = ends,
    out = running,
    bytes = (<usize>stride) << 3;
  let place = 0;
  do {
    const bin = bins + int(codes, place) * bytes;
    let part: i64 = 0,
      classTerms: f64 = 0,
      at: usize = 0;
    do {
      const sum = load<i64>(sums + at) + load<i64>(bin + at);
      store<i64>(sums + at, sum);
      part += sum;
      classTerms += inline.always(bothSides(table, sum, load<i64>(known + at), whole));
    } while ((at += 8) < bytes);
    store<i64>(out + (place << 4), part);
    store<f64>(out + (place << 4), classTerms, 8);
    setInt(cuts, place, place + 1);
  } while (++place < distinct - 1);
}

function runOverRows(count: i32, known: usize, whole: bool): void {
  const table = wholeTerms,
    sums = left,
    cached = terms;
  let part: i64 = 0,
    classTerms: f64 = 0;
  for (let slot = 0; slot < classes; slot++) {
    setLong(sums, slot, 0);
    setReal(cached, slot, inline.always(term(table, long(known, slot), whole)));
    classTerms += real(cached, slot);
  }
  const end = sorted + (count << 3);
  let at = sorted,
    out = running;
  do {
    const slot = <i32>(load<i64>(at) >> SLOT_SHIFT);
    const weight = whole ? UNIT : load<i64>(at) & WEIGHT_MASK;
    const sum = long(sums, slot) + weight;
    const both = inline.always(bothSides(table, sum, long(known, slot), whole));
    part += weight;
    classTerms += both - real(cached, slot);
    setLong(sums, slot, sum);
    setReal(cached, slot, both);
    store<i64>(out, part);
    store<f64>(out, classTerms, 8);
    out += 16;
  } while ((at += 8) < end);
}

function runningAt(place: i32): usize {
  return running + ((int(ends, place) - 1) << 4);
}

/** Inlined twice, so that each copy has `whole` as a constant. */
function scoreThresholds(distinct: i32, bins: usize, known: usize, whole: bool, result: usize): void {
  if (bins) inline.always(runOverBins(distinct, bins, known, whole));
  else inline.always(runOverRows(int(ends, distinct - 2), known, whole));
  const table = wholeTerms,
    all = knownTotal,
    cuts = ends,
    sums = running - 16;
  const sideWeight = min(MOST_SIDE_WEIGHT, max(LEAF_WEIGHT, (0.1 * toReal(all)) / classCount));
  const least = <i64>((sideWeight - TOLERANCE) * ONE);
  let first = 0,
    last = distinct - 2;
  while (first <= last && load<i64>(runningAt(first)) < least) first++;
  while (first <= last && all - load<i64>(runningAt(last)) < least) last--;
  if (first > last) return;

  // A cut must beat the best so far by a margin. Compared as integers, they need no branch.
  const margin = TOLERANCE * toReal(total);
  let best = -1,
    toBeat = reinterpret<i64>(before - margin);
  let place = first;
  do {
    const at = sums + (int(cuts, place) << 4);
    const after = abs(inline.always(bothSides(table, load<i64>(at), all, whole)) - load<f64>(at, 8));
    best = select<i32>(place, best, reinterpret<i64>(after) < toBeat);
    toBeat = select<i64>(reinterpret<i64>(after - margin), toBeat, reinterpret<i64>(after) < toBeat);
  } while (++place <= last);
  if (best < 0) return;
  const charge = real(table, last - first + 1) / (last - first + 1);
  const gain = before - (reinterpret<f64>(toBeat) + margin) - charge;
  if (gain < margin) return;
  report(result, gain, bothSides(table, load<i64>(runningAt(best)), all, false));
  store<f64>(result + 8 * Result.LowCode, int(present, best));
  store<f64>(result + 8 * Result.HighCode, int(present, best + 1));
}

/** Scores a column whose rows are in `bins` or, where that is 0, in `sorted`. */
function scoreColumn(column: i32, distinct: i32, bins: usize): void {
  const result = results + column * RESULT_BYTES;
  let known = totals;
  knownTotal = total;
  before = information;
  if (int(present, distinct - 1) === codeCount(column) - 1) {
    known = knownTotals;
    knownTotal -= takeGroup(--distinct, bins);
    for (let slot = 0; slot < classes; slot++) setLong(known, slot, long(totals, slot) - long(left, slot));
    before = informationOf(known, classes, knownTotal);
  }
  if (distinct < 2) return;
  if (!load<u8>(numeric + column)) scoreLevels(distinct, bins, result);
  else if (wholeWeights) inline.always(scoreThresholds(distinct, bins, known, true, result));
  else inline.always(scoreThresholds(distinct, bins, known, false, result));
}

function addToBin(bin: usize, weight: i64): void {
  store<i64>(bin, load<i64>(bin) + weight);
}

/**
 * Bins four columns in one pass: rows are read once, and additions to one bin do not queue up. Exported so that it is
 * not inlined, which would cost it its registers.
 */
export function fillHistograms(member: usize, entry: usize, size: i32, columns: usize): void {
  const a = columnCodes(int(columns, 0)),
    b = columnCodes(int(columns, 1)),
    c = columnCodes(int(columns, 2)),
    d = columnCodes(int(columns, 3));
  const stride = classes << 3;
  const first = histograms,
    end = entry + (size << 3);
  do {
    const row = load<i32>(member) << 2;
    const bins = first + ((<usize>(load<i64>(entry) >> SLOT_SHIFT)) << 3);
    const weight = (load<i64>(entry) << (64 - SLOT_SHIFT)) >> (64 - SLOT_SHIFT);
    addToBin(bins + load<i32>(a + row) * stride, weight);
    addToBin(bins + load<i32>(b + row) * stride + HISTOGRAM_BYTES, weight);
    addToBin(bins + load<i32>(c + row) * stride + 2 * HISTOGRAM_BYTES, weight);
    addToBin(bins + load<i32>(d + row) * stride + 3 * HISTOGRAM_BYTES, weight);
    member += 4;
  } while ((entry += 8) < end);
}

function scoreBinned(column: i32, bins: usize): void {
  const stride = classes,
    count = codeCount(column);
  let distinct = 0;
  for (let code = 0; code < count; code++) {
    let weight: i64 = 0;
    for (let slot = 0; slot < stride; slot++) weight |= long(bins, code * stride + slot);
    setInt(present, distinct, code);
    distinct += <i32>(weight !== 0);
  }
  if (distinct > 1) scoreColumn(column, distinct, bins);
}

/** Of a column's histogram, in whole vectors. */
function bytesOf(column: i32): i32 {
  return ((codeCount(column) * classes + 1) >> 1) << 4;
}

function isBinned(column: i32, size: i32, slots: i32): bool {
  return <i64>codeCount(column) * slots <= min(2 * size, HISTOGRAM_BYTES >> 3);
}

function paysToRecall(size: i32): bool {
  if (size < LEAST_RECALLED_ROWS * classCount) return false;
  let binned = 0;
  for (let column = 0; column < columnCount; column++) binned += <i32>isBinned(column, size, classCount);
  return binned >= LEAST_RECALLED_COLUMNS;
}

/** Scores the listed columns from histograms. Those of a `remembered` node are brought up to date, and kept there. */
function scoreHistograms(count: i32, size: i32, changed: i32, remembered: usize): void {
  // The last column is repeated to fill the last four.
  let filled = count;
  for (; filled & 3; filled++) setInt(binnedColumns, filled, int(binnedColumns, count - 1));
  const kept = i64x2.splat(changed < 0 ? 0 : -1),
    zeros = i64x2.splat(0);
  for (let i = 0; i < filled; i++) {
    if ((i & 3) === 0 && changed < 0) fillHistograms(rows, entries, size, binnedColumns + (i << 2));
    if ((i & 3) === 0 && changed > 0) fillHistograms(changedRows, changes, changed, binnedColumns + (i << 2));
    const column = int(binnedColumns, i),
      bins = histograms + (i & 3) * HISTOGRAM_BYTES,
      bytes = bytesOf(column);
    if (i < count && remembered) {
      for (let at = 0; at < bytes; at += 16)
        v128.store(
          remembered + at,
          i64x2.add(v128.and(v128.load(remembered + at), kept), v128.load(bins + at)),
        );
      scoreBinned(column, remembered);
      remembered += bytes;
    } else if (i < count) scoreBinned(column, bins);
    for (let at = 0; at < bytes; at += 16) v128.store(bins + at, zeros);
  }
}

/** `slotOf` has a class's slot plus 1, or 0. `left` lists the classes meanwhile, so that they can be cleared. */
function openSlot(label: i32, slot: i32): void {
  setInt(slotOf, label, slot + 1);
  setInt(left, slot, label);
  setLong(totals, slot, 0);
}

/** At least 1. Adding 2^20 leaves the nearest whole number of 2^-32 in the low bits. */
function fixedPoint(weight: f64): i64 {
  return max(reinterpret<i64>(weight + 1048576) & WEIGHT_MASK, 1);
}

/**
 * Writes four numbers a column: the gain (-1 where there is no test), the gain ratio, and for a number the codes on
 * each side of its cut. A column's last code is the missing cell.
 */
export function scoreColumns(start: i32, size: i32, path: i32): void {
  const recalled = path !== NO_PATH && paysToRecall(size) ? recall(path) : -1;
  const members = rows,
    out = entries,
    slotAt = slotOf,
    sums = totals;
  let sum: i64 = 0,
    slotCount = 0,
    from = caseAt(start),
    at = 0;
  // Remembered histograms have a slot for every class, in order.
  for (; recalled >= 0 && slotCount < classCount; slotCount++) openSlot(slotCount, slotCount);
  do {
    const weight = inline.always(fixedPoint(weightAt(from)));
    let slot = int(slotAt, int(from, 1)) - 1;
    if (slot < 0) inline.always(openSlot(int(from, 1), (slot = slotCount++)));
    setInt(members, at, int(from, 0));
    setLong(out, at, ((<i64>slot) << SLOT_SHIFT) | weight);
    addLong(sums, slot, weight);
    sum += weight;
    from += CASE_BYTES;
  } while (++at < size);
  for (let slot = 0; slot < slotCount; slot++) setInt(slotAt, int(left, slot), 0);
  classes = slotCount;
  total = sum;
  wholeWeights = sum === UNIT * size;
  information = informationOf(totals, slotCount, sum);

  const changed = recalled < 0 ? -1 : listChanges(recalled, rows, entries, size);
  const binnedRows = recalled < 0 ? size : binnedRowsOf(recalled);
  let binned = 0;
  for (let column = 0; column < columnCount; column++) {
    store<f64>(results + column * RESULT_BYTES, -1);
    if (isBinned(column, binnedRows, slotCount)) {
      setInt(binnedColumns, binned++, column);
      continue;
    }
    const distinct = countCodes(column, rows, size);
    sortRows(entries, size, distinct);
    if (distinct > 1) scoreColumn(column, distinct, 0);
  }
  scoreHistograms(binned, size, changed, recalled < 0 ? 0 : histogramsOf(recalled));
}
