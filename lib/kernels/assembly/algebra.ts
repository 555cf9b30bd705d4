// Inner loops of the meta-features' linear algebra, on vectors of f64.

function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

function addTotal(target: usize, pair: v128): void {
  store<f64>(target, load<f64>(target) + total(pair));
}

/**
 * Adds the dot product of left vector i and right vector j to out[i * rightCount + j], four by two at a time so that
 * the sums stay in registers. Counts are multiples of 4 and `length` is even. `lowerOnly` skips most of j > i.
 */
export function addProducts(
  left: usize,
  leftCount: i32,
  right: usize,
  rightCount: i32,
  length: i32,
  out: usize,
  lowerOnly: bool,
): void {
  const stride = (<usize>length) << 3;
  const outStride = (<usize>rightCount) << 3;
  for (let i = 0; i < leftCount; i += 4) {
    const a0 = left + <usize>i * stride;
    const a1 = a0 + stride;
    const a2 = a1 + stride;
    const a3 = a2 + stride;
    const end = lowerOnly ? i + 4 : rightCount;
    for (let j = 0; j < end; j += 2) {
      const b0 = right + <usize>j * stride;
      const b1 = b0 + stride;
      let s00 = f64x2.splat(0);
      let s01 = s00;
      let s10 = s00;
      let s11 = s00;
      let s20 = s00;
      let s21 = s00;
      let s30 = s00;
      let s31 = s00;
      for (let at: usize = 0; at < stride; at += 16) {
        const first = v128.load(b0 + at);
        const second = v128.load(b1 + at);
        let x = v128.load(a0 + at);
        s00 = f64x2.add(s00, f64x2.mul(x, first));
        s01 = f64x2.add(s01, f64x2.mul(x, second));
        x = v128.load(a1 + at);
        s10 = f64x2.add(s10, f64x2.mul(x, first));
        s11 = f64x2.add(s11, f64x2.mul(x, second));
        x = v128.load(a2 + at);
        s20 = f64x2.add(s20, f64x2.mul(x, first));
        s21 = f64x2.add(s21, f64x2.mul(x, second));
        x = v128.load(a3 + at);
        s30 = f64x2.add(s30, f64x2.mul(x, first));
        s31 = f64x2.add(s31, f64x2.mul(x, second));
      }
      const cell = out + <usize>i * outStride + ((<usize>j) << 3);
      addTotal(cell, s00);
      addTotal(cell + 8, s01);
      addTotal(cell + outStride, s10);
      addTotal(cell + outStride + 8, s11);
      addTotal(cell + 2 * outStride, s20);
      addTotal(cell + 2 * outStride + 8, s21);
      addTotal(cell + 3 * outStride, s30);
      addTotal(cell + 3 * outStride + 8, s31);
    }
  }
}

export function dot(a: usize, b: usize, length: i32): f64 {
  const end = (<usize>length) << 3;
  let even = f64x2.splat(0);
  let odd = even;
  let at: usize = 0;
  for (; at + 32 <= end; at += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  let sum = total(f64x2.add(even, odd));
  for (; at < end; at += 8) sum += load<f64>(a + at) * load<f64>(b + at);
  return sum;
}

/** target += factor * source */
export function addScaled(target: usize, factor: f64, source: usize, length: i32): void {
  const end = (<usize>length) << 3;
  const factors = f64x2.splat(factor);
  let at: usize = 0;
  for (; at + 16 <= end; at += 16) {
    v128.store(target + at, f64x2.add(v128.load(target + at), f64x2.mul(factors, v128.load(source + at))));
  }
  if (at < end) store<f64>(target + at, load<f64>(target + at) + factor * load<f64>(source + at));
}

/** A Givens rotation of two vectors of even length. */
export function rotate(a: usize, b: usize, cosine: f64, sine: f64, length: i32): void {
  const end = (<usize>length) << 3;
  const c = f64x2.splat(cosine);
  const s = f64x2.splat(sine);
  for (let at: usize = 0; at < end; at += 16) {
    const x = v128.load(a + at);
    const y = v128.load(b + at);
    v128.store(a + at, f64x2.add(f64x2.mul(c, x), f64x2.mul(s, y)));
    v128.store(b + at, f64x2.sub(f64x2.mul(c, y), f64x2.mul(s, x)));
  }
}
