import { MOST_LEAVES } from './layout';

@unmanaged
export class Leaf {
  /** The sums over its rows: hessians in the low half, gradients in the high. */
  pair: i64;
  squares: f64;
  rows: i32;
  /** 0 when it will not be split. */
  histogram: usize;
  /** The least hessian that a child may have. */
  leastHessian: f32;
  /** The L2 penalty, in the units of its sums. */
  ridge: f32;
  /** Its best split so far. The gain is 0 while there is none. */
  gain: f32;
  slot: i32;
  bin: i32;
}

export function hessianOf(leaf: Leaf): f64 {
  return <f64>(<i32>leaf.pair);
}

export function gradientOf(leaf: Leaf): f64 {
  return <f64>(<i32>(leaf.pair >> 32));
}

const LEAVES = memory.data(MOST_LEAVES * offsetof<Leaf>(), 16);

export function leafAt(index: i32): Leaf {
  return changetype<Leaf>(LEAVES + index * offsetof<Leaf>());
}
