// Exponentials of whole arrays: a power of two from the exponent's bits, times a polynomial for the remainder.
// The loops test at the bottom: V8 builds the constants anew in each turn of a loop that tests at the top.

function step64(sum: v128, x: v128, coefficient: f64): v128 {
  return f64x2.add(f64x2.mul(sum, x), f64x2.splat(coefficient));
}

function step32(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** Replaces an even number of f64 values, none positive, by e^x (Taylor's series, relative error about 1e-14). */
export function exponentiate(values: usize, count: i32): void {
  // Adding 1.5 * 2^52 leaves the nearest whole number in the low bits.
  const rounder = f64x2.splat(6755399441055744);
  const end = values + ((<usize>count) << 3);
  let at = values;
  if (at < end)
    do {
      const x = f64x2.pmax(v128.load(at), f64x2.splat(-600));
      const power = f64x2.add(f64x2.mul(x, f64x2.splat(Math.LOG2E)), rounder);
      const r = f64x2.sub(x, f64x2.mul(f64x2.sub(power, rounder), f64x2.splat(Math.LN2)));
      const square = f64x2.mul(r, r);
      let even = step64(f64x2.splat(1.0 / 3628800), square, 1.0 / 40320);
      let odd = step64(f64x2.splat(1.0 / 39916800), square, 1.0 / 362880);
      even = step64(step64(even, square, 1.0 / 720), square, 1.0 / 24);
      odd = step64(step64(odd, square, 1.0 / 5040), square, 1.0 / 120);
      even = step64(step64(even, square, 0.5), square, 1);
      odd = step64(step64(odd, square, 1.0 / 6), square, 1);
      v128.store(at, i64x2.add(f64x2.add(even, f64x2.mul(odd, r)), i64x2.shl(power, 52)));
    } while ((at += 16) < end);
}

/**
 * Replaces f32 values (a multiple of 4) by 2^x, with x held to [-72, 0] so that later products stay clear of slow
 * subnormal numbers. The coefficients are a least-squares fit on [-0.5, 0.5], with relative error 1e-7.
 */
export function raiseTwo(values: usize, count: i32): void {
  const rounder = f32x4.splat(12582912);
  const end = values + ((<usize>count) << 2);
  let at = values;
  if (at < end)
    do {
      const x = f32x4.pmin(f32x4.splat(0), f32x4.pmax(f32x4.splat(-72), v128.load(at)));
      const power = f32x4.add(x, rounder);
      const r = f32x4.sub(x, f32x4.sub(power, rounder));
      const square = f32x4.mul(r, r);
      const even = step32(step32(f32x4.splat(0.009671698), square, 0.24022238), square, 1);
      const odd = step32(step32(f32x4.splat(0.0013218672), square, 0.05550893), square, 0.69314686);
      v128.store(at, i32x4.add(f32x4.add(even, f32x4.mul(odd, r)), i32x4.shl(power, 23)));
    } while ((at += 16) < end);
}
