import { Layout } from './layout';
import { exp } from '../shared/exp';

/** Sums of gradients and of hessians are scaled to this, so that no sum over rows overflows 32 bits. */
const FULL_SCALE: f32 = <f32>(1 << 30);

/** What a unit of the latest gradients and hessians is worth, and their totals in those units. */
@unmanaged
export class Totals {
  gradientUnit: f64;
  hessianUnit: f64;
  /** The learning rate, and the L2 penalty on leaf values in the hessians' own units. */
  rate: f64;
  ridge: f64;
  pair: i64;
  squares: f64;
}

function sumOfLanes(values: v128): f32 {
  return (
    f32x4.extract_lane(values, 0) +
    f32x4.extract_lane(values, 1) +
    f32x4.extract_lane(values, 2) +
    f32x4.extract_lane(values, 3)
  );
}

/** The parts of the softmax that all of a round's trees share. */
export function normalise(layout: Layout): void {
  const bytes = <usize>layout.stride * 4;
  const classes = layout.classes;
  for (let at: usize = 0; at < bytes; at += 16) {
    const scores = layout.scores + at;
    const labels = v128.load(layout.labels + at);
    let highest = v128.load(scores);
    for (let k = 1; k < classes; k++) highest = f32x4.pmax(highest, v128.load(scores + k * bytes));
    let total = f32x4.splat(0);
    // Summing the other classes keeps the digits that 1 - p would lose.
    let others = f32x4.splat(0);
    for (let k = 0; k < classes; k++) {
      const weight = inline.always(exp(f32x4.sub(v128.load(scores + k * bytes), highest)));
      total = f32x4.add(total, weight);
      others = f32x4.add(others, v128.andnot(weight, i32x4.eq(labels, i32x4.splat(k))));
    }
    const inverse = v128.and(f32x4.div(f32x4.splat(1), total), i32x4.ge_s(labels, i32x4.splat(0)));
    v128.store(layout.highest + at, highest);
    v128.store(layout.inverseTotals + at, inverse);
    v128.store(layout.errors + at, f32x4.mul(others, inverse));
  }
}

/**
 * One class's gradients and hessians of the log loss, as whole numbers. Whole numbers let one 64-bit addition
 * sum both, and make a histogram minus its child's exact.
 */
export function computeGradients(layout: Layout, label: i32, totals: Totals): void {
  const bytes = <usize>layout.stride * 4;
  const scores = layout.scores + label * bytes;
  const pairs = layout.pairs;
  const one = f32x4.splat(1);
  let gradientSum = f32x4.splat(1e-20);
  let hessianSum = f32x4.splat(1e-20);
  for (let at: usize = 0; at < bytes; at += 16) {
    const below = f32x4.sub(v128.load(scores + at), v128.load(layout.highest + at));
    const weight = inline.always(exp(below));
    const probability = f32x4.mul(weight, v128.load(layout.inverseTotals + at));
    const own = i32x4.eq(v128.load(layout.labels + at), i32x4.splat(label));
    const error = v128.load(layout.errors + at);
    const gradient = v128.bitselect(f32x4.neg(error), probability, own);
    const rest = f32x4.pmax(f32x4.splat(0), v128.bitselect(error, f32x4.sub(one, probability), own));
    const hessian = f32x4.mul(probability, rest);
    gradientSum = f32x4.add(gradientSum, f32x4.abs(gradient));
    hessianSum = f32x4.add(hessianSum, hessian);
    v128.store(pairs + 2 * at, hessian);
    v128.store(pairs + 2 * at, gradient, 16);
  }

  const gradientScale = FULL_SCALE / sumOfLanes(gradientSum);
  const hessianScale = FULL_SCALE / sumOfLanes(hessianSum);
  let pairSum = i64x2.splat(0);
  let squareSum = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const hessian = f32x4.nearest(f32x4.mul(v128.load(pairs + 2 * at), f32x4.splat(hessianScale)));
    const gradient = f32x4.nearest(f32x4.mul(v128.load(pairs + 2 * at, 16), f32x4.splat(gradientScale)));
    const square = f32x4.div(f32x4.mul(gradient, gradient), f32x4.pmax(hessian, one));
    const wholeHessian = i32x4.trunc_sat_f32x4_s(hessian);
    const wholeGradient = i32x4.trunc_sat_f32x4_s(gradient);
    const first = v128.shuffle<i32>(wholeHessian, wholeGradient, 0, 4, 1, 5);
    const second = v128.shuffle<i32>(wholeHessian, wholeGradient, 2, 6, 3, 7);
    v128.store(pairs + 2 * at, first);
    v128.store(pairs + 2 * at, second, 16);
    v128.store(layout.squares + at, square);
    pairSum = i64x2.add(pairSum, i64x2.add(first, second));
    const upper = v128.shuffle<f32>(square, square, 2, 3, 2, 3);
    squareSum = f64x2.add(
      squareSum,
      f64x2.add(f64x2.promote_low_f32x4(square), f64x2.promote_low_f32x4(upper)),
    );
  }

  // Friedman's (2001) correction for fitting a tree to every class, where K - 1 would determine them all.
  const redundancy = layout.classes > 2 ? <f64>layout.classes / (layout.classes - 1) : 1.0;
  totals.gradientUnit = 1.0 / gradientScale;
  totals.hessianUnit = redundancy / hessianScale;
  totals.pair = i64x2.extract_lane(pairSum, 0) + i64x2.extract_lane(pairSum, 1);
  totals.squares = f64x2.extract_lane(squareSum, 0) + f64x2.extract_lane(squareSum, 1);
}
