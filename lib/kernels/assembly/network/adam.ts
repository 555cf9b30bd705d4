import { MEAN_MEMORY, SQUARE_MEMORY } from '../layouts/network';

/**
 * A step of AdamW (Loshchilov and Hutter, 2019) for `count` parameters, whose running average then moves a share
 * `follow` of the way to them. Their gradients, two moments and averages lie `apart` bytes after one another.
 */
export function step(parameters: usize, apart: usize, count: i32, rate: f32, decay: f32, follow: f32): void {
  const rates = f32x4.splat(rate);
  const kept = f32x4.splat(1 - decay);
  const share = f32x4.splat(follow);
  for (let at = parameters, end = at + ((<usize>count) << 2); at < end; at += 16) {
    // The trifle keeps an idle unit's moments from fading into subnormal numbers.
    const gradient = f32x4.add(v128.load(at + apart), f32x4.splat(1e-15));
    let mean = v128.load(at + 2 * apart);
    let square = v128.load(at + 3 * apart);
    mean = f32x4.add(mean, f32x4.mul(f32x4.splat(<f32>(1 - MEAN_MEMORY)), f32x4.sub(gradient, mean)));
    square = f32x4.add(
      square,
      f32x4.mul(f32x4.splat(<f32>(1 - SQUARE_MEMORY)), f32x4.sub(f32x4.mul(gradient, gradient), square)),
    );
    const move = f32x4.div(f32x4.mul(rates, mean), f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-7)));
    const value = f32x4.sub(f32x4.mul(v128.load(at), kept), move);
    const average = v128.load(at + 4 * apart);
    v128.store(at, value);
    v128.store(at + 2 * apart, mean);
    v128.store(at + 3 * apart, square);
    v128.store(at + 4 * apart, f32x4.add(average, f32x4.mul(share, f32x4.sub(value, average))));
  }
}
