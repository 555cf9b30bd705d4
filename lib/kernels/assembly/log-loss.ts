// The log loss of a softmax, with its derivatives: for a calibration, and for the weights of the blend.
// Rows come in pairs, one to a lane, and every sum has a lane for each. An odd last row has an empty partner.

const PAIR: usize = 16;
/** So unlikely a class hardly bends the blend's loss. */
const NEGLIGIBLE = 1e-4;

function addTo(target: usize, value: v128): void {
  v128.store(target, f64x2.add(v128.load(target), value));
}

/** e^x in each lane, for x <= 0, to the last digit or two. Below -200 it stays at e^-200. */
function exp(x: v128): v128 {
  // e^x = 2^whole * e^rest. Adding 1.5 * 2^52 rounds, and leaves `whole` in the low bits.
  const rounder = f64x2.splat(6755399441055744);
  const clamped = f64x2.pmax(x, f64x2.splat(-200));
  const shifted = f64x2.add(f64x2.mul(clamped, f64x2.splat(1.4426950408889634)), rounder);
  const rest = f64x2.sub(clamped, f64x2.mul(f64x2.sub(shifted, rounder), f64x2.splat(0.6931471805599453)));
  // The even and the odd terms of the series are summed side by side.
  const square = f64x2.mul(rest, rest);
  let even = f64x2.splat(1.0 / 479001600);
  let odd = f64x2.splat(1.0 / 39916800);
  even = f64x2.add(f64x2.mul(even, square), f64x2.splat(1.0 / 3628800));
  odd = f64x2.add(f64x2.mul(odd, square), f64x2.splat(1.0 / 362880));
  even = f64x2.add(f64x2.mul(even, square), f64x2.splat(1.0 / 40320));
  odd = f64x2.add(f64x2.mul(odd, square), f64x2.splat(1.0 / 5040));
  even = f64x2.add(f64x2.mul(even, square), f64x2.splat(1.0 / 720));
  odd = f64x2.add(f64x2.mul(odd, square), f64x2.splat(1.0 / 120));
  even = f64x2.add(f64x2.mul(even, square), f64x2.splat(1.0 / 24));
  odd = f64x2.add(f64x2.mul(odd, square), f64x2.splat(1.0 / 6));
  even = f64x2.add(f64x2.mul(even, square), f64x2.splat(0.5));
  odd = f64x2.add(f64x2.mul(odd, square), f64x2.splat(1));
  even = f64x2.add(f64x2.mul(even, square), f64x2.splat(1));
  return i64x2.add(f64x2.add(even, f64x2.mul(odd, rest)), i64x2.shl(shifted, 52));
}

/** Replaces logits by e^(logit - largest), and gives their sum. */
function exponentiate(logits: usize, bytes: usize, largest: v128): v128 {
  let total = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += PAIR) {
    const value = exp(f64x2.sub(v128.load(logits + at), largest));
    v128.store(logits + at, value);
    total = f64x2.add(total, value);
  }
  return total;
}

/** 1 in each lane that holds a row. */
function presence(rowsLeft: i32): v128 {
  return f64x2.replace_lane(f64x2.splat(1), 1, rowsLeft > 1 ? 1 : 0);
}

/** Copies `width` values of the rows at `places`, less `usual`, to every `spacing`th pair of `into`. */
export function pairRows(
  values: usize,
  width: i32,
  usual: usize,
  places: usize,
  rows: i32,
  into: usize,
  spacing: i32,
): void {
  const step = <usize>spacing * PAIR;
  for (let i = 0; i < rows + (rows & 1); i++) {
    const from = values + ((<usize>load<i32>(places + ((<usize>min(i, rows - 1)) << 2)) * <usize>width) << 3);
    let target = into + <usize>(i >> 1) * <usize>width * step + ((<usize>(i & 1)) << 3);
    for (let at: usize = 0; at < (<usize>width) << 3; at += 8, target += step)
      store<f64>(target, load<f64>(from + at) - load<f64>(usual + at));
  }
}

/** Adds the `count` pairs that each row has for its own class to `sums`. `labels` follows the rows' order. */
export function addActual(
  evidence: usize,
  classCount: i32,
  count: i32,
  labels: usize,
  rows: i32,
  sums: usize,
): void {
  for (let i = 0; i < rows; i++) {
    const cell = (i >> 1) * classCount + load<i32>(labels + ((<usize>i) << 2));
    const from = evidence + <usize>cell * <usize>count * PAIR + ((<usize>(i & 1)) << 3);
    for (let j: usize = 0; j < <usize>count; j++)
      store<f64>(sums + (j << 3), load<f64>(sums + (j << 3)) + load<f64>(from + j * PAIR));
  }
}

/**
 * For softmax(slope * evidence + offsets), gives the sum of the logarithms of the rows' divisors, and adds its gradient
 * and the upper triangle of its Hessian in the first `size` of: the slope, the weight of `logShares`, the intercepts.
 */
export function addScaled(
  evidence: usize,
  rows: i32,
  classCount: i32,
  slope: f64,
  offsets: usize,
  logShares: usize,
  size: i32,
  chances: usize,
  gradient: usize,
  hessian: usize,
): f64 {
  const bytes = <usize>classCount * PAIR;
  const line = <usize>size * PAIR;
  let sum = f64x2.splat(0);
  let product = f64x2.splat(1);
  let logarithms = 0.0;
  for (let left = rows; left > 0; left -= 2, evidence += bytes) {
    let largest = f64x2.splat(-Infinity);
    for (let at: usize = 0; at < bytes; at += PAIR) {
      const scaled = f64x2.mul(f64x2.splat(slope), v128.load(evidence + at));
      const logit = f64x2.add(scaled, v128.load64_splat(offsets + (at >> 1)));
      v128.store(chances + at, logit);
      largest = f64x2.pmax(largest, logit);
    }
    const total = exponentiate(chances, bytes, largest);
    const present = presence(left);
    sum = f64x2.add(sum, f64x2.mul(largest, present));
    // One logarithm serves many rows.
    product = f64x2.mul(product, left > 1 ? total : f64x2.replace_lane(total, 1, 1));
    if ((left & 62) === 0 || left <= 2) {
      logarithms += Math.log(f64x2.extract_lane(product, 0) * f64x2.extract_lane(product, 1));
      product = f64x2.splat(1);
    }
    const unit = f64x2.div(present, total);
    let meanEvidence = f64x2.splat(0);
    let meanShare = meanEvidence;
    for (let at: usize = 0; at < bytes; at += PAIR) {
      const chance = f64x2.mul(v128.load(chances + at), unit);
      v128.store(chances + at, chance);
      meanEvidence = f64x2.add(meanEvidence, f64x2.mul(chance, v128.load(evidence + at)));
      meanShare = f64x2.add(meanShare, f64x2.mul(chance, v128.load64_splat(logShares + (at >> 1))));
    }
    addTo(gradient, meanEvidence);
    if (size > 1) addTo(gradient + PAIR, meanShare);
    for (let at: usize = 0, row = hessian + 2 * line; at < bytes; at += PAIR, row += line) {
      const chance = v128.load(chances + at);
      const own = f64x2.sub(v128.load(evidence + at), meanEvidence);
      const pull = f64x2.mul(chance, own);
      addTo(hessian, f64x2.mul(pull, own));
      if (size === 1) continue;
      const share = f64x2.sub(v128.load64_splat(logShares + (at >> 1)), meanShare);
      const sharePull = f64x2.mul(chance, share);
      addTo(hessian + PAIR, f64x2.mul(pull, share));
      addTo(hessian + line + PAIR, f64x2.mul(sharePull, share));
      if (size === 2) continue;
      const column = 2 * PAIR + at;
      addTo(gradient + column, chance);
      addTo(hessian + column, pull);
      addTo(hessian + line + column, sharePull);
      addTo(row + column, f64x2.sub(chance, f64x2.mul(chance, chance)));
      const opposite = f64x2.neg(chance);
      for (let other = at + PAIR; other < bytes; other += PAIR)
        addTo(row + 2 * PAIR + other, f64x2.mul(opposite, v128.load(chances + other)));
    }
  }
  return logarithms + f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

/**
 * For softmax(weighted sum of the members' evidence + logShares), adds the gradient of the logarithms of the rows'
 * divisors, and the lower triangle of their Hessian. A row's evidence lies class by class, then member by member.
 */
export function addPooled(
  evidence: usize,
  rows: i32,
  classCount: i32,
  weights: usize,
  logShares: usize,
  size: i32,
  chances: usize,
  means: usize,
  gaps: usize,
  gradient: usize,
  hessian: usize,
): void {
  const bytes = <usize>classCount * PAIR;
  const line = <usize>size * PAIR;
  for (let left = rows; left > 0; left -= 2, evidence += <usize>classCount * line) {
    let largest = f64x2.splat(-Infinity);
    for (let at: usize = 0, own = evidence; at < bytes; at += PAIR, own += line) {
      let logit = v128.load64_splat(logShares + (at >> 1));
      for (let m: usize = 0; m < line; m += PAIR)
        logit = f64x2.add(logit, f64x2.mul(v128.load64_splat(weights + (m >> 1)), v128.load(own + m)));
      v128.store(chances + at, logit);
      largest = f64x2.pmax(largest, logit);
    }
    const unit = f64x2.div(presence(left), exponentiate(chances, bytes, largest));
    for (let m: usize = 0; m < line; m += PAIR) {
      let mean = f64x2.splat(0);
      for (let at: usize = 0, own = evidence + m; at < bytes; at += PAIR, own += line)
        mean = f64x2.add(mean, f64x2.mul(v128.load(chances + at), v128.load(own)));
      mean = f64x2.mul(mean, unit);
      v128.store(means + m, mean);
      addTo(gradient + m, mean);
    }
    for (let at: usize = 0, own = evidence; at < bytes; at += PAIR, own += line) {
      const chance = f64x2.mul(v128.load(chances + at), unit);
      const counts = f64x2.ge(chance, f64x2.splat(NEGLIGIBLE));
      if (!v128.any_true(counts)) continue;
      for (let m: usize = 0, row = hessian; m < line; m += PAIR, row += line) {
        const gap = f64x2.sub(v128.load(own + m), v128.load(means + m));
        v128.store(gaps + m, gap);
        const pull = f64x2.mul(v128.and(chance, counts), gap);
        for (let other: usize = 0; other <= m; other += PAIR)
          addTo(row + other, f64x2.mul(pull, v128.load(gaps + other)));
      }
    }
  }
}
