// Grows one tree, best leaf first.
import { Totals } from './gradients';
import { groupAt, LANES, Layout, MOST_BINS, MOST_LEAVES } from './layout';
import { gradientOf, hessianOf, Leaf, leafAt } from './leaf';
import { addLeafValues, moveRows } from './route';
import { searchLeaves } from './search';

const LEAST_HESSIAN = 1e-3;
/**
 * A departure from LightGBM: a leaf stays whole when the Newton steps that its rows ask for have a (weighted) SD
 * under this. Such rows are all of one side and fitted already; splitting them is most of LightGBM's work on many
 * classes, and changes their scores by about a thousandth.
 */
const LEAST_STEP_SD = 0.01;

/** Histograms are reused, latest first, to keep the memory in use small. */
const SPARE_HISTOGRAMS = memory.data(MOST_LEAVES * 4, 4);
let spareCount = 0;
let nextHistogram: usize = 0;

function takeHistogram(layout: Layout): usize {
  if (spareCount) return load<usize>(--spareCount * 4, SPARE_HISTOGRAMS);
  nextHistogram += layout.histogramBytes;
  return nextHistogram - layout.histogramBytes;
}

function releaseHistogram(histogram: usize): void {
  store<usize>(spareCount++ * 4, histogram, SPARE_HISTOGRAMS);
}

/** Readies a leaf for the search, and says whether a split of it could be among those still to be made. */
function isWorthSearching(layout: Layout, leaf: Leaf, totals: Totals, leafCount: i32, splitsLeft: i32): bool {
  if (leaf.rows < 2 * layout.leastRows) return false;
  const hessian = hessianOf(leaf);
  const least = LEAST_HESSIAN / totals.hessianUnit;
  if (hessian < 2 * least) return false;
  leaf.leastHessian = <f32>least;
  leaf.ridge = <f32>(totals.ridge / totals.hessianUnit);
  // No split gains more than giving every row a leaf of its own.
  const mostGain = leaf.squares - (gradientOf(leaf) * gradientOf(leaf)) / hessian;
  const leastSd = (LEAST_STEP_SD * totals.hessianUnit) / totals.gradientUnit;
  if (mostGain < leastSd * leastSd * hessian) return false;
  let better = 0;
  for (let other = 0; other < leafCount; other++) better += <i32>(leafAt(other).gain > mostGain);
  return better < splitsLeft;
}

/** Lists the rows that `bits` marks, and takes their sums. */
function collectRows(layout: Layout, bits: usize, leaf: Leaf): void {
  const pairs = layout.pairs;
  const squares = layout.squares;
  let chosen = layout.chosenRows;
  let pair: i64 = 0;
  let squareSum: f64 = 0;
  for (let first = 0, stride = layout.stride; first < stride; first += 64) {
    for (let word = load<u64>(bits + (first >> 3)); word; word &= word - 1) {
      const row = first + <i32>ctz(word);
      store<i32>(chosen, row);
      chosen += 4;
      pair += load<i64>(pairs + row * 8);
      squareSum += load<f32>(squares + row * 4);
    }
  }
  leaf.pair = pair;
  leaf.squares = squareSum;
}

function splitLeaf(layout: Layout, totals: Totals, index: i32, newIndex: i32, splitsLeft: i32): void {
  const left = leafAt(index);
  const right = leafAt(newIndex);
  const bundled = groupAt(layout, left.slot / LANES).bundled;
  const split = layout.splits++;
  const column = load<i32>(layout.firstColumns + left.slot * 4) + (bundled ? left.bin - 1 : 0);
  store<i32>(layout.splitColumns + split * 4, column);
  store<u8>(layout.splitLeaves + split, index);
  store<u8>(layout.splitBins + split, bundled ? 1 : left.bin);

  const stride = layout.stride;
  const bins = layout.bins + <usize>left.slot * stride;
  const span = bundled ? 0 : MOST_BINS - 1 - left.bin;
  const rightBits = layout.rightBits;
  moveRows(layout.leafOfRow, bins, stride, index, newIndex, left.bin, span, layout.leftBits, rightBits);
  let moved = 0;
  for (let at = 0; at < stride >> 3; at += 8) moved += <i32>popcnt(load<u64>(rightBits + at));
  right.rows = moved;
  left.rows -= moved;

  const parentPair = left.pair;
  const parentSquares = left.squares;
  const parentHistogram = left.histogram;
  const smaller = right.rows < left.rows ? right : left;
  const larger = smaller === right ? left : right;
  collectRows(layout, smaller === right ? rightBits : layout.leftBits, smaller);
  larger.pair = parentPair - smaller.pair;
  larger.squares = parentSquares - smaller.squares;

  left.gain = right.gain = 0;
  larger.histogram = isWorthSearching(layout, larger, totals, newIndex, splitsLeft) ? parentHistogram : 0;
  smaller.histogram = isWorthSearching(layout, smaller, totals, newIndex, splitsLeft)
    ? takeHistogram(layout)
    : 0;
  if (smaller.histogram || larger.histogram) searchLeaves(layout, parentHistogram, smaller, larger);
  if (smaller.histogram && smaller.gain === 0) releaseHistogram(smaller.histogram);
  if (larger.gain === 0) releaseHistogram(parentHistogram);
}

/** Fits a tree to the latest gradients, lists it after the others, and adds it to `scores`. */
export function growTree(layout: Layout, totals: Totals, mostLeaves: i32, scores: usize): void {
  spareCount = 0;
  nextHistogram = layout.histograms;
  memory.fill(layout.leafOfRow, 0, layout.rows);
  const root = leafAt(0);
  root.pair = totals.pair;
  root.squares = totals.squares;
  root.rows = layout.rows;
  root.gain = 0;
  if (isWorthSearching(layout, root, totals, 0, 1)) {
    root.histogram = takeHistogram(layout);
    searchLeaves(layout, 0, root, root);
  }

  const values = layout.leafValues + (layout.splits + layout.trees) * 4;
  let leafCount = 1;
  for (; leafCount < mostLeaves; leafCount++) {
    let best = 0;
    for (let index = 1; index < leafCount; index++) if (leafAt(index).gain > leafAt(best).gain) best = index;
    if (leafAt(best).gain === 0) break;
    splitLeaf(layout, totals, best, leafCount, mostLeaves - leafCount - 1);
  }
  store<u8>(layout.splitCounts + layout.trees++, leafCount - 1);

  // LightGBM drops a tree that has no split.
  const rate = (-totals.rate * totals.gradientUnit) / totals.hessianUnit;
  for (let index = 0; index < leafCount; index++) {
    const leaf = leafAt(index);
    const weight = hessianOf(leaf) + totals.ridge / totals.hessianUnit;
    store<f32>(values + index * 4, leafCount > 1 ? <f32>((rate * gradientOf(leaf)) / weight) : 0);
  }
  addLeafValues(scores, layout.leafOfRow, values, layout.rows);
}
