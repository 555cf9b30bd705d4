// Finds leaves' best splits, a group at a time, so that a histogram is summed, subtracted, scanned and cleared
// while it is in the nearest cache.
import { happens } from '../shared/random';
import { clearSums, SUMS, sumRows, unpack } from './histogram';
import { BIN_BYTES, groupAt, LANES, Layout, MOST_BINS } from './layout';
import { gradientOf, hessianOf, Leaf } from './leaf';

/** The gain of each split of the group just scanned, laid out like a histogram. */
const GAINS = memory.data(MOST_BINS * BIN_BYTES, 64);

/**
 * Updates a leaf's histogram for one group, and gives each lane's best gain over the leaf's hessian. With
 * `subtract` it holds the parent's and loses `SUMS`; otherwise `SUMS` moves into it. A regularised search
 * has `chances`, and adds the `ridge` to each side's hessian.
 */
function scan(
  histogram: usize,
  binCount: i32,
  total: v128,
  mean: v128,
  leastProduct: v128,
  rows: v128,
  leastRows: v128,
  subtract: bool,
  bundled: bool,
  chances: usize = 0,
  ridge: f32 = 0,
): v128 {
  const zero = i32x4.splat(0);
  // Like LightGBM, estimate a bin's rows by its share of the hessian, rounded, and save counting them.
  const rowsAUnit = f32x4.div(rows, total);
  const half = f32x4.mul(rows, f32x4.splat(0.5));
  const leeway = f32x4.sub(half, leastRows);
  let rowsShortOfHalf = half;
  let best = zero;
  let low = zero;
  let high = zero;
  for (let at = <usize>(binCount - 1) * BIN_BYTES; at; at -= BIN_BYTES) {
    let first = v128.load(at, SUMS);
    let second = v128.load(at, SUMS + 16);
    const target = histogram + at;
    if (subtract) {
      first = i32x4.sub(v128.load(target), first);
      second = i32x4.sub(v128.load(target, 16), second);
    } else {
      v128.store(at, zero, SUMS);
      v128.store(at, zero, SUMS + 16);
    }
    v128.store(target, first);
    v128.store(target, second, 16);
    low = bundled ? first : i32x4.add(low, first);
    high = bundled ? second : i32x4.add(high, second);
    const hessian = f32x4.convert_i32x4_s(v128.shuffle<i32>(low, high, 0, 2, 4, 6));
    const gradient = f32x4.convert_i32x4_s(v128.shuffle<i32>(low, high, 1, 3, 5, 7));
    // GL²/HL + GR²/HR - G²/H = H (GR - HR G/H)² / (HL HR), which has no cancellation and one division.
    const excess = f32x4.sub(gradient, f32x4.mul(hessian, mean));
    const product = f32x4.mul(hessian, f32x4.sub(total, hessian));
    const binHessian = f32x4.convert_i32x4_s(v128.shuffle<i32>(first, second, 0, 2, 4, 6));
    const binRows = f32x4.nearest(f32x4.mul(binHessian, rowsAUnit));
    rowsShortOfHalf = f32x4.sub(bundled ? half : rowsShortOfHalf, binRows);
    const allowed = v128.and(f32x4.le(leastProduct, product), f32x4.le(f32x4.abs(rowsShortOfHalf), leeway));
    let gain: v128;
    if (chances) {
      // (HL + ridge) (HR + ridge)
      const damped = f32x4.add(product, f32x4.mul(f32x4.splat(ridge), f32x4.add(total, f32x4.splat(ridge))));
      const drawn = v128.and(allowed, inline.always(happens(v128.load(chances))));
      gain = v128.and(f32x4.div(f32x4.mul(excess, excess), damped), drawn);
    } else gain = v128.and(f32x4.div(f32x4.mul(excess, excess), product), allowed);
    v128.store(at, gain, GAINS);
    // Floats that are not negative order as integers do.
    best = i32x4.max_s(best, gain);
  }
  return best;
}

/** As in LightGBM, the first column wins a tie, and within a column the highest threshold. */
function keepBest(layout: Layout, leaf: Leaf, group: i32, best: v128): void {
  v128.store(GAINS, best);
  for (let lane = 0; lane < LANES; lane++) {
    const laneGain = load<f32>(lane * 4, GAINS);
    const gain = laneGain * <f32>hessianOf(leaf);
    if (gain < leaf.gain || gain === 0) continue;
    const slot = group * LANES + lane;
    const columns = layout.firstColumns;
    if (gain === leaf.gain && load<i32>(columns + slot * 4) > load<i32>(columns + leaf.slot * 4)) continue;
    leaf.gain = gain;
    leaf.slot = slot;
  }
  if (leaf.gain === 0 || leaf.slot / LANES !== group) return;
  const lane = <usize>(leaf.slot % LANES) * 4;
  const wanted = load<i32>(lane, GAINS);
  let at = <usize>(groupAt(layout, group).binCount - 1) * BIN_BYTES + lane;
  while (load<i32>(at, GAINS) !== wanted) at -= BIN_BYTES;
  leaf.bin = <i32>(at / BIN_BYTES);
}

/** Says whether the group may have a split of the leaf. */
function searchGroup(layout: Layout, leaf: Leaf, group: i32, start: usize, subtract: bool): bool {
  const histogram = leaf.histogram + start;
  const binCount = groupAt(layout, group).binCount;
  const hessian = <f32>hessianOf(leaf);
  const total = f32x4.splat(hessian);
  const mean = f32x4.splat(<f32>gradientOf(leaf) / hessian);
  // Both sides are heavy enough exactly when the product of their hessians is large enough.
  const least = f32x4.splat(leaf.leastHessian * (hessian - leaf.leastHessian));
  const rows = f32x4.splat(<f32>leaf.rows);
  let best: v128;
  const fewest = f32x4.splat(<f32>layout.leastRows);
  const bundled = groupAt(layout, group).bundled !== 0;
  if (layout.chances) {
    const chances = layout.chances + group * LANES * 4;
    best = scan(
      histogram,
      binCount,
      total,
      mean,
      least,
      rows,
      fewest,
      subtract,
      bundled,
      chances,
      leaf.ridge,
    );
  } else if (bundled) {
    if (subtract)
      best = inline.always(scan(histogram, binCount, total, mean, least, rows, fewest, true, true));
    else best = inline.always(scan(histogram, binCount, total, mean, least, rows, fewest, false, true));
  } else if (subtract)
    best = inline.always(scan(histogram, binCount, total, mean, least, rows, fewest, true, false));
  else best = inline.always(scan(histogram, binCount, total, mean, least, rows, fewest, false, false));
  const gains = f32x4.mul(best, total);
  if (v128.any_true(f32x4.ge(gains, f32x4.splat(leaf.gain)))) keepBest(layout, leaf, group, best);
  return layout.chances !== 0 || v128.any_true(best);
}

/**
 * Searches those of two sibling leaves that have a histogram. `larger`'s is `parent`, taken over, and `smaller`'s
 * rows are in `chosenRows`. The root is a smaller leaf with no parent.
 */
export function searchLeaves(layout: Layout, parent: usize, smaller: Leaf, larger: Leaf): void {
  const smallerHistogram = smaller.histogram;
  const largerHistogram = parent ? larger.histogram : 0;
  // The unused first bin of a pack says whether the pack can split the leaf. If not, its children skip the pack.
  let flag: usize = 0;
  let wanted = false;
  for (let index = 0, pack = -1, start: usize = 0; index < layout.groupCount; index++) {
    const group = groupAt(layout, index);
    if (group.pack !== pack) {
      pack = group.pack;
      flag = start;
      wanted = !parent || load<bool>(parent + flag);
      if (smallerHistogram) store<bool>(smallerHistogram + flag, false);
      if (largerHistogram) store<bool>(largerHistogram + flag, false);
      if (wanted) sumRows(layout, group, smaller.rows);
    }
    if (wanted) {
      if (group.weight) unpack(group);
      if (largerHistogram && searchGroup(layout, larger, index, start, true)) {
        store<bool>(largerHistogram + flag, true);
      }
      if (!smallerHistogram) clearSums(group.binCount);
      else if (searchGroup(layout, smaller, index, start, false)) store<bool>(smallerHistogram + flag, true);
    }
    start += group.binCount * BIN_BYTES;
  }
}
