// Finds leaves' best splits, a group at a time, so that a histogram is summed, subtracted, scanned and cleared
// while it is in the nearest cache.
import { BIN_BYTES, groupAt, LANES, Layout, MOST_BINS } from './layout';
import { gradientOf, hessianOf, Leaf } from './leaf';

/** The histogram being summed. A fixed address saves an addition for every cell. All zeros between groups. */
const SUMS = memory.data(MOST_BINS * BIN_BYTES, 64);
/** The gain of each split of the group just scanned, laid out like a histogram. */
const GAINS = memory.data(MOST_BINS * BIN_BYTES, 64);

function addRow(places: usize, pair: i64): void {
  const first = <usize>load<u16>(places, 0);
  const second = <usize>load<u16>(places, 2);
  const third = <usize>load<u16>(places, 4);
  const fourth = <usize>load<u16>(places, 6);
  store<i64>(first, load<i64>(first, SUMS) + pair, SUMS);
  store<i64>(second, load<i64>(second, SUMS) + pair, SUMS);
  store<i64>(third, load<i64>(third, SUMS) + pair, SUMS);
  store<i64>(fourth, load<i64>(fourth, SUMS) + pair, SUMS);
}

function sumAllRows(places: usize, pairs: usize, count: i32): void {
  const end = pairs + <usize>count * 8;
  for (; pairs < end; pairs += 16, places += 16) {
    inline.always(addRow(places, load<i64>(pairs)));
    inline.always(addRow(places + 8, load<i64>(pairs, 8)));
  }
}

function sumChosenRows(places: usize, pairs: usize, chosen: usize, count: i32): void {
  const end = chosen + <usize>count * 4;
  for (; chosen < end; chosen += 4) {
    const row = (<usize>load<i32>(chosen)) << 3;
    inline.always(addRow(places + row, load<i64>(pairs + row)));
  }
}

/**
 * Updates a leaf's histogram for one group, and gives each lane's best gain over the leaf's hessian. With
 * `subtract` it holds the parent's and loses `SUMS`; otherwise `SUMS` moves into it.
 */
function scan(
  histogram: usize,
  binCount: i32,
  total: v128,
  mean: v128,
  leastProduct: v128,
  subtract: bool,
  bundled: bool,
): v128 {
  const zero = i32x4.splat(0);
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
    const gain = v128.and(f32x4.div(f32x4.mul(excess, excess), product), f32x4.le(leastProduct, product));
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
    if (gain < leaf.gain || gain == 0) continue;
    const slot = group * LANES + lane;
    const columns = layout.firstColumns;
    if (gain == leaf.gain && load<i32>(columns + slot * 4) > load<i32>(columns + leaf.slot * 4)) continue;
    leaf.gain = gain;
    leaf.slot = slot;
  }
  if (leaf.gain == 0 || leaf.slot / LANES != group) return;
  const lane = <usize>(leaf.slot % LANES) * 4;
  const wanted = load<i32>(lane, GAINS);
  let at = <usize>(groupAt(layout, group).binCount - 1) * BIN_BYTES + lane;
  while (load<i32>(at, GAINS) != wanted) at -= BIN_BYTES;
  leaf.bin = <i32>(at / BIN_BYTES);
}

function searchGroup(layout: Layout, leaf: Leaf, group: i32, start: usize, subtract: bool): void {
  const histogram = leaf.histogram + start;
  const binCount = groupAt(layout, group).binCount;
  const hessian = <f32>hessianOf(leaf);
  const total = f32x4.splat(hessian);
  const mean = f32x4.splat(<f32>gradientOf(leaf) / hessian);
  // Both sides are heavy enough exactly when the product of their hessians is large enough.
  const least = f32x4.splat(leaf.leastHessian * (hessian - leaf.leastHessian));
  let best: v128;
  if (groupAt(layout, group).bundled) {
    if (subtract) best = inline.always(scan(histogram, binCount, total, mean, least, true, true));
    else best = inline.always(scan(histogram, binCount, total, mean, least, false, true));
  } else if (subtract) best = inline.always(scan(histogram, binCount, total, mean, least, true, false));
  else best = inline.always(scan(histogram, binCount, total, mean, least, false, false));
  // No split needs the first bin's sums, so its place tells the leaf's children whether to try this group.
  store<bool>(histogram, v128.any_true(best));
  const gains = f32x4.mul(best, total);
  if (v128.any_true(f32x4.ge(gains, f32x4.splat(leaf.gain)))) keepBest(layout, leaf, group, best);
}

export function searchRoot(layout: Layout, root: Leaf): void {
  let start: usize = 0;
  for (let group = 0; group < layout.groupCount; group++) {
    sumAllRows(layout.places + <usize>group * layout.stride * 8, layout.pairs, layout.rows);
    searchGroup(layout, root, group, start, false);
    start += groupAt(layout, group).binCount * BIN_BYTES;
  }
}

/** `smaller`'s rows are in `chosenRows`. `larger`, if it has a histogram, has taken over `parent`. */
export function searchChildren(layout: Layout, parent: usize, smaller: Leaf, larger: Leaf): void {
  let start: usize = 0;
  for (let group = 0; group < layout.groupCount; group++) {
    const bytes = <usize>groupAt(layout, group).binCount * BIN_BYTES;
    if (load<bool>(parent + start)) {
      const places = layout.places + <usize>group * layout.stride * 8;
      sumChosenRows(places, layout.pairs, layout.chosenRows, smaller.rows);
      if (larger.histogram) searchGroup(layout, larger, group, start, true);
      if (smaller.histogram) searchGroup(layout, smaller, group, start, false);
      else for (let at: usize = 0; at < bytes; at += 16) v128.store(at, i32x4.splat(0), SUMS);
    } else if (smaller.histogram) store<bool>(smaller.histogram + start, false);
    start += bytes;
  }
}
