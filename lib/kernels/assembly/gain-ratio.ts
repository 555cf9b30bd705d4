// Scores every column as the test at one node of a C4.5 tree (Quinlan, 1993), with the charge for choosing a
// threshold from Quinlan (1996). Weights are fixed-point, with 32 bits after the point: sums are exact, and a
// whole weight finds its logarithm in a table. Information is in bits times weight.
import { chainRows, codeCount, gatherCodes, heads, keys, links, present, takeChain } from './trees/codes';
import { addLong, int, long, real, setLong, setReal } from './trees/words';

export { bindCodes } from './trees/codes';

const ONE: f64 = 4294967296;
const TOLERANCE: f64 = 1e-6;
const LEAF_WEIGHT: f64 = 2;
const MOST_SIDE_WEIGHT: f64 = 25;
const RESULT_BYTES = 32;

let rows: usize = 0,
  slots: usize = 0,
  weights: usize = 0;
/** By class slot: weight in the node, in its rows with a known cell, and left of the cut; and a cached term. */
let totals: usize = 0,
  known: usize = 0,
  left: usize = 0,
  terms: usize = 0;
let wholeTerms: usize = 0;
/** All zeros between uses. */
let histogram: usize = 0;
let histogramLength = 0;

let classes = 0;
let total: i64 = 0,
  knownTotal: i64 = 0;
/** The information in the classes of the known rows. */
let before: f64 = 0;

export function bindCases(rowsAt: usize, slotsAt: usize, weightsAt: usize): void {
  rows = rowsAt;
  slots = slotsAt;
  weights = weightsAt;
}

export function bindClasses(totalsAt: usize, knownAt: usize, leftAt: usize, termsAt: usize): void {
  totals = totalsAt;
  known = knownAt;
  left = leftAt;
  terms = termsAt;
}

export function bindTables(wholeTermsAt: usize, rowCount: i32, histogramAt: usize, length: i32): void {
  wholeTerms = wholeTermsAt;
  histogram = histogramAt;
  histogramLength = length;
  for (let n = 1; n <= rowCount; n++) setReal(wholeTerms, n, n * log2(n));
}

/** Good to 1e-14, by the series of atanh. Inlined, since a call would spill the callers' registers. */
function log2(x: f64): f64 {
  const bits = reinterpret<i64>(x);
  const exponent = (bits - reinterpret<i64>(Math.SQRT1_2)) >> 52;
  const mantissa = reinterpret<f64>(bits - (exponent << 52));
  const s = (mantissa - 1) / (mantissa + 1);
  const q = s * s,
    r = q * q;
  const series =
    1 +
    q * (1.0 / 3) +
    r * (1.0 / 5 + q * (1.0 / 7)) +
    r * r * (1.0 / 9 + q * (1.0 / 11) + r * (1.0 / 13 + q * (1.0 / 15)));
  return <f64>(<i32>exponent) + 2 * Math.LOG2E * s * series;
}

function toReal(weight: i64): f64 {
  return <f64>weight * (1 / ONE);
}

/** weight * log2(weight) */
function term(table: usize, weight: i64): f64 {
  if (<i32>weight == 0) return real(table, <i32>(weight >> 32));
  return toReal(weight) * inline.always(log2(toReal(weight)));
}

function bothSides(table: usize, part: i64, whole: i64): f64 {
  return inline.always(term(table, part) + term(table, whole - part));
}

function informationOf(classWeights: usize, sum: i64): f64 {
  let information = term(wholeTerms, sum);
  for (let slot = 0; slot < classes; slot++) information -= term(wholeTerms, long(classWeights, slot));
  return information;
}

function fillHistogram(size: i32): void {
  const bins = histogram,
    gathered = keys,
    slotOf = slots,
    weightOf = weights,
    stride = classes;
  for (let i = 0; i < size; i++) addLong(bins, int(gathered, i) * stride + int(slotOf, i), long(weightOf, i));
}

/** Empties one code's bin or chain into `left`, by class. Gives its weight. */
function takeGroup(code: i32, binned: bool): i64 {
  let sum: i64 = 0;
  const bin = histogram + ((code * classes) << 3);
  for (let slot = 0; slot < classes; slot++) {
    const weight = binned ? long(bin, slot) : 0;
    if (binned) setLong(bin, slot, 0);
    setLong(left, slot, weight);
    sum += weight;
  }
  for (let row = takeChain(heads, code); row; row = int(links, row)) {
    addLong(left, int(slots, row - 1), long(weights, row - 1));
    sum += long(weights, row - 1);
  }
  return sum;
}

function report(result: usize, gain: f64, branchTerms: f64): void {
  const splitInformation = term(wholeTerms, total) - branchTerms - term(wholeTerms, total - knownTotal);
  store<f64>(result, gain / toReal(total));
  store<f64>(result, splitInformation > TOLERANCE ? gain / splitInformation : 0, 8);
}

function scoreLevels(distinct: i32, binned: bool, result: usize): void {
  let after: f64 = 0,
    branchTerms: f64 = 0,
    largeBranches = 0;
  for (let place = 0; place < distinct; place++) {
    const weight = takeGroup(int(present, place), binned);
    after += informationOf(left, weight);
    branchTerms += term(wholeTerms, weight);
    largeBranches += <i32>(toReal(weight) > LEAF_WEIGHT - TOLERANCE);
  }
  if (largeBranches >= 2) report(result, before - after > TOLERANCE ? before - after : 0, branchTerms);
}

/** Inlined twice, so that each copy has `binned` as a constant. */
function scoreThresholds(distinct: i32, binned: bool, classCount: i32, result: usize): void {
  const table = wholeTerms,
    sums = left,
    all = known,
    cached = terms,
    codes = present,
    stride = classes;
  const starts = heads,
    next = links,
    slotOf = slots,
    weightOf = weights,
    whole = knownTotal;
  const sideWeight = min(MOST_SIDE_WEIGHT, max(LEAF_WEIGHT, (0.1 * toReal(whole)) / classCount));
  const least = <i64>((sideWeight - TOLERANCE) * ONE);
  const margin = TOLERANCE * toReal(total);
  let classTerms: f64 = 0;
  for (let slot = 0; slot < stride; slot++) {
    setLong(sums, slot, 0);
    if (binned) continue;
    setReal(cached, slot, term(table, long(all, slot)));
    classTerms += real(cached, slot);
  }
  let part: i64 = 0,
    bestPart: i64 = 0,
    cuts = 0,
    bestPlace = -1,
    toBeat = before - margin;
  for (let place = 0; place < distinct; place++) {
    if (binned) {
      const bin = histogram + ((int(codes, place) * stride) << 3);
      classTerms = 0;
      for (let slot = 0; slot < stride; slot++) {
        const sum = long(sums, slot) + long(bin, slot);
        part += long(bin, slot);
        setLong(bin, slot, 0);
        setLong(sums, slot, sum);
        classTerms += inline.always(bothSides(table, sum, long(all, slot)));
      }
    } else {
      let row = takeChain(starts, int(codes, place));
      do {
        const slot = int(slotOf, row - 1);
        const sum = long(sums, slot) + long(weightOf, row - 1);
        const both = inline.always(bothSides(table, sum, long(all, slot)));
        part += long(weightOf, row - 1);
        classTerms += both - real(cached, slot);
        setLong(sums, slot, sum);
        setReal(cached, slot, both);
        row = int(next, row);
      } while (row);
    }
    if (part < least || whole - part < least) continue;
    cuts++;
    const after = inline.always(bothSides(table, part, whole)) - classTerms;
    if (after >= toBeat) continue;
    toBeat = after - margin;
    bestPlace = place;
    bestPart = part;
  }
  if (bestPlace < 0) return;
  const gain = before - (toBeat + margin) - real(table, cuts) / cuts;
  if (gain < margin) return;
  report(result, gain, bothSides(table, bestPart, whole));
  store<f64>(result, int(codes, bestPlace), 16);
  store<f64>(result, int(codes, bestPlace + 1), 24);
}

/**
 * Writes four numbers a column: the gain (-1 where there is no test), the gain ratio, and for a number the codes on
 * each side of its cut. A column's last code is the missing cell. `weights` arrive as doubles.
 */
export function scoreColumns(
  size: i32,
  slotCount: i32,
  classCount: i32,
  columnCount: i32,
  numeric: usize,
  results: usize,
): void {
  classes = slotCount;
  total = 0;
  memory.fill(totals, 0, slotCount << 3);
  for (let i = 0; i < size; i++) {
    const weight = <i64>nearest(real(weights, i) * ONE);
    setLong(weights, i, weight);
    addLong(totals, int(slots, i), weight);
    total += weight;
  }
  const information = informationOf(totals, total);
  const withoutMissing = known;
  for (let column = 0; column < columnCount; column++) {
    const result = results + column * RESULT_BYTES;
    store<f64>(result, -1);
    let distinct = gatherCodes(column, rows, size);
    if (distinct < 2) continue;
    const binned = <i64>distinct * slotCount <= size && <i64>codeCount(column) * slotCount <= histogramLength;
    if (binned) fillHistogram(size);
    else chainRows(size);
    known = totals;
    knownTotal = total;
    before = information;
    if (int(present, distinct - 1) == codeCount(column) - 1) {
      known = withoutMissing;
      knownTotal -= takeGroup(int(present, --distinct), binned);
      for (let slot = 0; slot < slotCount; slot++)
        setLong(known, slot, long(totals, slot) - long(left, slot));
      before = informationOf(known, knownTotal);
    }
    if (!load<u8>(numeric + column)) scoreLevels(distinct, binned, result);
    else if (binned) inline.always(scoreThresholds(distinct, true, classCount, result));
    else inline.always(scoreThresholds(distinct, false, classCount, result));
  }
  known = withoutMissing;
}
