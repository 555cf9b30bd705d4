// The steps of a neural network, in f32. lib/learners/neural-network puts them in order. A batch's values are held unit
// by unit, with its rows side by side. Nothing here is fused or reordered, so every machine gives the same bits.
import { exp } from './shared/exp';
import { happens, nextRandom, seedRandom } from './shared/random';

export { step } from './network/adam';
export { gather, multiply, transpose } from './network/matrices';
export { seedRandom };

/** Lower exponents would lead to subnormal numbers, which are slow. */
const LEAST_EXPONENT: f32 = -25;

function sumOfLanes(values: v128): f32 {
  const pairs = f32x4.add(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/**
 * Multiplies each value by a gate that rises from 0 to 1 as it goes from -2 to 2 (a hard swish: Howard et al., 2019), and
 * keeps the slopes. A share `dropout` of the values become 0, and the rest grow to make up for them.
 */
export function activate(values: usize, slopes: usize, count: i32, dropout: f32): void {
  const growth = f32x4.splat(1 / (1 - dropout));
  const chance = i32x4.splat(<i32>(dropout * 16777216));
  const half = f32x4.splat(0.5);
  for (let at: usize = 0; at < (<usize>count) << 2; at += 16) {
    const x = v128.load(values + at);
    const kept = v128.andnot(growth, inline.always(happens(chance)));
    const rise = f32x4.mul(x, f32x4.splat(0.25));
    const gate = f32x4.pmin(f32x4.splat(1), f32x4.pmax(f32x4.splat(0), f32x4.add(half, rise)));
    const slope = f32x4.add(gate, v128.and(rise, f32x4.lt(f32x4.abs(rise), half)));
    v128.store(values + at, f32x4.mul(f32x4.mul(x, gate), kept));
    v128.store(slopes + at, f32x4.mul(slope, kept));
  }
}

/** Turns a batch's scores into probabilities. */
export function softmax(scores: usize, classes: i32, batch: i32): void {
  const line = (<usize>batch) << 2;
  const end = scores + <usize>classes * line;
  for (let first = scores; first < scores + line; first += 16) {
    let top = v128.load(first);
    for (let at = first + line; at < end; at += line) top = f32x4.pmax(top, v128.load(at));
    let total = f32x4.splat(0);
    for (let at = first; at < end; at += line) {
      const weight = inline.always(
        exp(f32x4.pmax(f32x4.sub(v128.load(at), top), f32x4.splat(LEAST_EXPONENT))),
      );
      v128.store(at, weight);
      total = f32x4.add(total, weight);
    }
    for (let at = first; at < end; at += line) v128.store(at, f32x4.div(v128.load(at), total));
  }
}

/** The log loss of the batch's first `count` rows. `floor` is added to each probability. */
export function logLoss(probabilities: usize, labels: usize, batch: i32, count: i32, floor: f32): f64 {
  let loss: f64 = 0;
  for (let i = 0; i < count; i++)
    loss -= Mathf.log(floor + load<f32>(probabilities + 4 * (load<i32>(labels + 4 * i) * batch + i)));
  return loss;
}

/** Turns probabilities into the gradient of the log loss. */
export function subtractLabels(scores: usize, labels: usize, batch: i32): void {
  for (let i = 0; i < batch; i++) {
    const own = scores + 4 * (load<i32>(labels + 4 * i) * batch + i);
    store<f32>(own, load<f32>(own) - 1);
  }
}

/** Multiplies gradients by the activation's slopes, unless `slopes` is 0, and sums each unit's into its bias's. */
export function passBack(gradients: usize, slopes: usize, units: i32, batch: i32, biases: usize): void {
  const line = (<usize>batch) << 2;
  for (let unit: usize = 0, at: usize = 0; unit < <usize>units; unit++) {
    let total = f32x4.splat(0);
    for (const end = at + line; at < end; at += 16) {
      let gradient = v128.load(gradients + at);
      if (slopes) gradient = f32x4.mul(gradient, v128.load(slopes + at));
      v128.store(gradients + at, gradient);
      total = f32x4.add(total, gradient);
    }
    store<f32>(biases + 4 * unit, inline.always(sumOfLanes(total)));
  }
}

/** Given the gradient of the first weights times the inputs' scales, gives that of each. */
export function splitGradient(
  gradients: usize,
  weights: usize,
  units: i32,
  inputs: i32,
  scales: usize,
  scaleGradients: usize,
): void {
  const line = (<usize>inputs) << 2;
  for (let j: usize = 0; j < line; j += 16) {
    const scale = v128.load(scales + j);
    let total = f32x4.splat(0);
    for (let at = j; at < <usize>units * line; at += line) {
      const gradient = v128.load(gradients + at);
      total = f32x4.add(total, f32x4.mul(gradient, v128.load(weights + at)));
      v128.store(gradients + at, f32x4.mul(gradient, scale));
    }
    v128.store(scaleGradients + j, total);
  }
}

/** Fills `count` values, a multiple of 4, evenly from `-limit` to `limit`. */
export function scatter(values: usize, count: i32, limit: f32): void {
  const unit = f32x4.splat(limit / 2147483648);
  for (let at: usize = 0; at < (<usize>count) << 2; at += 16)
    v128.store(values + at, f32x4.mul(f32x4.convert_i32x4_s(nextRandom()), unit));
}

export function shuffle(order: usize, count: i32): void {
  for (let i = count - 1; i > 0; i--) {
    const other = order + 4 * <usize>((<u64>(<u32>i32x4.extract_lane(nextRandom(), 0)) * <u64>(i + 1)) >> 32);
    const row = load<i32>(other);
    store<i32>(other, load<i32>(order + 4 * i));
    store<i32>(order + 4 * i, row);
  }
}
