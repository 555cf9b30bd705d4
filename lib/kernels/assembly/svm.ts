// Sequential minimal optimisation with the second-order choice of pairs of Fan, Chen and Lin (2005). A row's weight is
// its multiplier times its sign (+1 in the first class), and its residual is its sign less the weighted kernel sum.
import { TILE_ROWS } from './layouts/tiles';
import { pointOf, rowOf } from './svm/kernel-cache';
import { choosePoint, fillRow, kernelWithItself, pointAt } from './svm/kernel-rows';

export { choosePair, fillMatrix, useCache } from './svm/kernel-cache';
export { fillRow, storeNorms, useKernel } from './svm/kernel-rows';
export { placeColumn, summarise } from './svm/points';

/** The largest violation of the optimality conditions that is left, as in LIBSVM. */
const TOLERANCE: f32 = 1e-3;
const LEAST_CURVATURE: f32 = 1e-12;

/** For every 8 slots: residuals, bars on rising, bars on falling (0 or infinite), and half the kernel's diagonal. */
const GROUP_BYTES = 128;
const RISE = 32;
const FALL = 64;
const HALF_DIAGONAL = 96;

let state: usize;
let stateEnd: usize;
let weights: usize;
let firstSlots: i32;
let penalty: f64;
/** The least residual of the weights that can fall, as of the last `choosePartner`. */
let lowest: f32;

const lanes = memory.data(64, 16);

function stateOf(slot: i32): usize {
  return state + <usize>(slot >> 3) * GROUP_BYTES + <usize>(slot & 7) * 4;
}

function ceilingOf(slot: i32): f64 {
  return slot < firstSlots ? penalty : 0;
}

function weightOf(slot: i32): f64 {
  return load<f64>(weights + <usize>slot * 8);
}

function setWeight(slot: i32, weight: f64): void {
  store<f64>(weights + <usize>slot * 8, weight);
  store<f32>(stateOf(slot), weight < ceilingOf(slot) ? 0 : <f32>Infinity, RISE);
  store<f32>(stateOf(slot), weight > ceilingOf(slot) - penalty ? 0 : <f32>Infinity, FALL);
}

/** The slot of the largest of 8 lanes' best values, given where in the row (in bytes) each was found. */
function bestSlot(best0: v128, best1: v128, where0: v128, where1: v128): i32 {
  let top = f32x4.pmax(best0, best1);
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 2, 3, 0, 1));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 1, 0, 3, 2));
  const lane = ctz(i32x4.bitmask(f32x4.eq(best0, top)) | (i32x4.bitmask(f32x4.eq(best1, top)) << 4)) & 7;
  v128.store(lanes, where0);
  v128.store(lanes, where1, 16);
  return (load<i32>(lanes + <usize>lane * 4) >> 2) + lane;
}

/** Positions only grow, so the larger one is the later, and no blend is needed. */
function notePosition(where: v128, position: v128, value: v128, best: v128): v128 {
  return i32x4.max_s(where, v128.and(position, f32x4.gt(value, best)));
}

function moved(residuals: v128, rising: v128, falling: v128, step: v128): v128 {
  return f32x4.sub(residuals, f32x4.mul(step, f32x4.sub(rising, falling)));
}

/** Applies a step to the residuals, and returns the slot with the largest one among the weights that can rise. */
function advance(rising: usize, falling: usize, size: f32): i32 {
  const step = f32x4.splat(size);
  let best0 = f32x4.splat(-Infinity);
  let best1 = best0;
  let position = i32x4.splat(0);
  let where0 = position;
  let where1 = position;
  const end = stateEnd;
  let at = state;
  do {
    const first = moved(v128.load(at), v128.load(rising), v128.load(falling), step);
    const second = moved(v128.load(at, 16), v128.load(rising, 16), v128.load(falling, 16), step);
    v128.store(at, first);
    v128.store(at, second, 16);
    const value0 = f32x4.sub(first, v128.load(at, RISE));
    const value1 = f32x4.sub(second, v128.load(at, RISE + 16));
    where0 = notePosition(where0, position, value0, best0);
    where1 = notePosition(where1, position, value1, best1);
    best0 = f32x4.pmax(best0, value0);
    best1 = f32x4.pmax(best1, value1);
    position = i32x4.add(position, i32x4.splat(32));
    rising += 32;
    falling += 32;
  } while ((at += GROUP_BYTES) < end);
  return bestSlot(best0, best1, where0, where1);
}

/** The slot whose weight can fall and that gains most from a step with `slot`. */
function choosePartner(slot: i32, row: usize): i32 {
  const highest = v128.load32_splat(stateOf(slot));
  const own = v128.load32_splat(stateOf(slot), HALF_DIAGONAL);
  const flattest = f32x4.splat(LEAST_CURVATURE);
  let least = f32x4.splat(Infinity);
  let best0 = f32x4.splat(0);
  let best1 = best0;
  let position = i32x4.splat(0);
  let where0 = position;
  let where1 = position;
  const end = stateEnd;
  let at = state;
  do {
    const first = f32x4.add(v128.load(at), v128.load(at, FALL));
    const second = f32x4.add(v128.load(at, 16), v128.load(at, FALL + 16));
    least = f32x4.pmin(least, f32x4.pmin(first, second));
    const gap0 = f32x4.sub(highest, first);
    const gap1 = f32x4.sub(highest, second);
    const curve0 = f32x4.sub(f32x4.add(own, v128.load(at, HALF_DIAGONAL)), v128.load(row));
    const curve1 = f32x4.sub(f32x4.add(own, v128.load(at, HALF_DIAGONAL + 16)), v128.load(row, 16));
    const gain0 = f32x4.div(f32x4.mul(gap0, f32x4.abs(gap0)), f32x4.pmax(curve0, flattest));
    const gain1 = f32x4.div(f32x4.mul(gap1, f32x4.abs(gap1)), f32x4.pmax(curve1, flattest));
    where0 = notePosition(where0, position, gain0, best0);
    where1 = notePosition(where1, position, gain1, best1);
    best0 = f32x4.pmax(best0, gain0);
    best1 = f32x4.pmax(best1, gain1);
    position = i32x4.add(position, i32x4.splat(32));
    row += 32;
  } while ((at += GROUP_BYTES) < end);
  least = f32x4.pmin(least, v128.shuffle<f32>(least, least, 2, 3, 0, 1));
  lowest = min(f32x4.extract_lane(least, 0), f32x4.extract_lane(least, 1));
  return bestSlot(best0, best1, where0, where1);
}

function slotsFor(rows: i32): i32 {
  return (rows + TILE_ROWS - 1) & ~(TILE_ROWS - 1);
}

/** Sets all weights to zero for the chosen pair of classes. `scratch` needs four f32 a slot. */
export function reset(firstRows: i32, secondRows: i32, c: f64, into: usize, scratch: usize): void {
  firstSlots = slotsFor(firstRows);
  const slots = firstSlots + slotsFor(secondRows);
  penalty = c;
  weights = into;
  state = scratch;
  stateEnd = stateOf(slots);
  for (let slot = 0; slot < slots; slot++) {
    setWeight(slot, 0);
    store<f32>(stateOf(slot), slot < firstSlots ? 1 : -1);
    store<f32>(stateOf(slot), kernelWithItself(pointOf(slot)) / 2, HALF_DIAGONAL);
    if (slot < (slot < firstSlots ? firstRows : firstSlots + secondRows)) continue;
    store<f32>(stateOf(slot), Infinity, RISE);
    store<f32>(stateOf(slot), Infinity, FALL);
  }
}

/** Takes at most `steps` steps, and returns whether the weights are then optimal. */
export function optimise(steps: i32): bool {
  // A step of size 0 only chooses the first row; any finite values serve as its kernel rows.
  let rising = advance(rowOf(0, 0), rowOf(0, 0), 0);
  for (; steps > 0; steps--) {
    const risingRow = rowOf(rising, 0);
    const falling = choosePartner(rising, risingRow);
    const highest = load<f32>(stateOf(rising)) - load<f32>(stateOf(rising), RISE);
    if (!(highest - lowest >= TOLERANCE)) return true;
    const diagonal = load<f32>(stateOf(rising), HALF_DIAGONAL) + load<f32>(stateOf(falling), HALF_DIAGONAL);
    const curvature = max<f32>((diagonal - load<f32>(risingRow + <usize>falling * 4)) * 2, LEAST_CURVATURE);
    const floor = ceilingOf(falling) - penalty;
    const roomAbove = ceilingOf(rising) - weightOf(rising);
    const roomBelow = weightOf(falling) - floor;
    const step = min(<f64>(highest - load<f32>(stateOf(falling))) / curvature, min(roomAbove, roomBelow));
    setWeight(rising, step < roomAbove ? weightOf(rising) + step : ceilingOf(rising));
    setWeight(falling, step < roomBelow ? weightOf(falling) - step : floor);
    rising = advance(risingRow, rowOf(falling, risingRow), <f32>step);
  }
  return false;
}

/** The mean residual of the weights inside their bounds, else the middle of the range that the others allow. */
export function intercept(): f64 {
  let sum: f64 = 0;
  let free = 0;
  let atLeast: f32 = -Infinity;
  let atMost: f32 = Infinity;
  for (let slot = 0; stateOf(slot) < stateEnd; slot++) {
    const at = stateOf(slot);
    atLeast = max(atLeast, load<f32>(at) - load<f32>(at, RISE));
    atMost = min(atMost, load<f32>(at) + load<f32>(at, FALL));
    if (load<f32>(at, RISE) + load<f32>(at, FALL) > 0) continue;
    sum += load<f32>(at);
    free++;
  }
  return free > 0 ? sum / free : (atLeast + atMost) / 2;
}

/**
 * For one query, out[own * classes + other] is the weighted kernel sum over the support vectors of class `own` in its
 * contest with `other`. `starts` has each class's first slot (a multiple of 4), and `table` a row for each `other`.
 */
export function sumKernels(
  queries: usize,
  query: i32,
  tiles: usize,
  slots: i32,
  starts: usize,
  classes: i32,
  table: usize,
  row: usize,
  out: usize,
): void {
  choosePoint(pointAt(queries, query));
  fillRow(tiles, 0, slots, row);
  for (let own = 0; own < classes; own++) {
    const start = <usize>load<i32>(starts + <usize>own * 4) * 4;
    const end = <usize>load<i32>(starts + <usize>own * 4, 4) * 4;
    for (let other = 0; other < classes; other++) {
      if (other === own) continue;
      const against = table + <usize>other * <usize>slots * 4;
      let sum = f32x4.splat(0);
      for (let at = start; at < end; at += 16)
        sum = f32x4.add(sum, f32x4.mul(v128.load(row + at), v128.load(against + at)));
      sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
      store<f32>(
        out + <usize>(own * classes + other) * 4,
        f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1),
      );
    }
  }
}
