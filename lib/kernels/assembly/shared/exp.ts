/** e^x in each lane, for x <= 0, to a relative error of about 2e-7. Below -60 it stays at e^-60. */
export function exp(x: v128): v128 {
  // e^x = 2^whole * e^rest. Adding 1.5 * 2^23 rounds, and leaves `whole` in the low bits.
  const rounder = f32x4.splat(12582912);
  const clamped = f32x4.pmax(x, f32x4.splat(-60));
  const shifted = f32x4.add(f32x4.mul(clamped, f32x4.splat(1.44269504)), rounder);
  const rest = f32x4.sub(clamped, f32x4.mul(f32x4.sub(shifted, rounder), f32x4.splat(0.693147181)));
  let series = f32x4.splat(1.0 / 720);
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1.0 / 120));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1.0 / 24));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1.0 / 6));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(0.5));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(shifted, 23));
}
