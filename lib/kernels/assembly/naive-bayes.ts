// What one column says of each class. A number has a bell curve for each, over values rounded to whole steps of the
// column's precision; a level has counts. lib/learners/naive-bayes lays out the memory.
import { MEMO_SLOTS } from './layouts/naive-bayes';
import { logNormalMass } from './naive-bayes/normal-mass';
import { int, long, real, setInt, setLong, setReal } from './trees/words';

export { logNormalMass };

const DEFAULT_PRECISION: f64 = 0.01;
/** In steps of the precision: three standard deviations to each side fit in one step. */
const LEAST_DEVIATION: f64 = 1.0 / 6;
/** Keeps squares finite. */
const MOST_STEPS: f64 = 1e140;

/** The mean gap between the distinct values. `table` has room for 2^`bits` of them, at least twice `count`. */
export function precisionOf(values: usize, count: i32, table: usize, bits: i32): f64 {
  // All ones are a NaN, and so no value's bits.
  memory.fill(table, 255, (<usize>8) << bits);
  const mask = (1 << bits) - 1;
  let gaps = -1,
    low = Infinity,
    high = -Infinity;
  for (let i = 0; i < count; i++) {
    const value = real(values, i);
    if (isNaN(value)) continue;
    const key = value === 0 ? 0 : long(values, i);
    let slot = <i32>((<u64>(key ^ (key >>> 32)) * 0x9e3779b97f4a7c15) >> (64 - bits));
    while ((<i32>(long(table, slot) !== key)) & (<i32>(long(table, slot) !== -1))) slot = (slot + 1) & mask;
    gaps += <i32>(long(table, slot) === -1);
    setLong(table, slot, key);
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return gaps < 1 ? DEFAULT_PRECISION : max(f64.MIN_VALUE, min(high - low, f64.MAX_VALUE) / gaps);
}

/** A value in whole steps of the precision. Halves round to even. */
function stepsOf(value: f64, precision: f64): f64 {
  const steps = nearest(value / precision);
  return abs(steps) > MOST_STEPS ? copysign(MOST_STEPS, steps) : steps;
}

/** For each class, writes the mean in steps and then one step in standard deviations. `moments` has four f64 a class. */
export function fitNormals(
  values: usize,
  count: i32,
  precision: f64,
  labels: usize,
  classes: i32,
  moments: usize,
): void {
  for (let at = 0; at < classes << 5; at += 16) v128.store(moments + at, f64x2.splat(0));
  for (let i = 0; i < count; i++) {
    if (isNaN(real(values, i))) continue;
    const steps = inline.always(stepsOf(real(values, i), precision));
    const own = moments + (int(labels, i) << 5);
    // Sums are taken from each class's first value, so that a large offset costs no digits.
    if (int(own, 0) === 0) setReal(own, 1, steps);
    const offset = steps - real(own, 1);
    setInt(own, 0, int(own, 0) + 1);
    v128.store(own, f64x2.add(v128.load(own, 16), f64x2(offset, offset * offset)), 16);
  }
  for (let own = moments; own < moments + (classes << 5); own += 32) {
    const rows = <f64>max(1, int(own, 0)),
      offset = real(own, 2) / rows;
    setReal(own, 0, real(own, 1) + offset);
    setReal(own, 1, 1 / max(LEAST_DEVIATION, sqrt(abs(real(own, 3) / rows - offset * offset))));
  }
}

/**
 * Adds each value's log mass in each class to its row's scores. Rounding leaves few distinct values, so their masses
 * are remembered in `memo`, a direct-mapped table whose slots hold the steps and then the masses.
 */
export function addMasses(
  values: usize,
  count: i32,
  precision: f64,
  classes: i32,
  means: usize,
  widths: usize,
  logWidths: usize,
  ratios: usize,
  memo: usize,
  scores: usize,
): void {
  const slots = min(MEMO_SLOTS, 1 << (33 - clz(count))),
    slotBytes = (classes + 1) << 3;
  for (let slot = 0; slot < slots; slot++) store<f64>(memo + slot * slotBytes, NaN);
  for (let label = 0; label < classes; label++) setReal(logWidths, label, Math.log(real(widths, label)));
  for (let i = 0; i < count; i++, scores += classes << 3) {
    if (isNaN(real(values, i))) continue;
    const steps = inline.always(stepsOf(real(values, i), precision));
    const masses = memo + ((<i32>(<i64>steps)) & (slots - 1)) * slotBytes + 8;
    if (real(masses, -1) !== steps) {
      setReal(masses, -1, steps);
      for (let label = 0; label < classes; label++) {
        const width = real(widths, label);
        const z = abs(steps - real(means, label)) * width;
        setReal(masses, label, logNormalMass(z, width, real(logWidths, label), ratios));
      }
    }
    for (let label = 0; label < classes; label++)
      setReal(scores, label, real(scores, label) + real(masses, label));
  }
}

function increment(array: usize, index: i32): i32 {
  const before = int(array, index);
  setInt(array, index, before + 1);
  return before;
}

/**
 * Lists the classes that occur with each level, and with one more for an unseen level, from `starts[level]` in
 * `classes`, with their rows in `sizes`. `known` gets each class's rows that have a level. `counts` is all zeros.
 */
export function countLevels(
  codes: usize,
  count: i32,
  levels: i32,
  labels: usize,
  classCount: i32,
  starts: usize,
  classes: usize,
  sizes: usize,
  known: usize,
  counts: usize,
): void {
  memory.fill(starts, 0, (levels + 3) << 2);
  memory.fill(known, 0, classCount << 2);
  for (let i = 0; i < count; i++) if (int(codes, i) >= 0) increment(starts, int(codes, i) + 2);
  for (let level = 2; level < levels + 3; level++)
    setInt(starts, level, int(starts, level) + int(starts, level - 1));
  for (let i = 0; i < count; i++)
    if (int(codes, i) >= 0) setInt(classes, increment(starts, int(codes, i) + 1), int(labels, i));
  // Each level's run of labels becomes a run of its classes.
  for (let level = 0, at = 0, listed = 0; level <= levels; level++) {
    const first = listed;
    for (const end = int(starts, level + 1); at < end; at++)
      if (increment(counts, int(classes, at)) === 0) setInt(classes, listed++, int(classes, at));
    for (let place = first; place < listed; place++) {
      const label = int(classes, place);
      setInt(sizes, place, int(counts, label));
      setInt(known, label, int(known, label) + int(counts, label));
      setInt(counts, label, 0);
    }
    setInt(starts, level + 1, listed);
  }
}
