// Rough distances between all queries and all training rows, from f32 products of a block of columns at a time. In
// each column the queries start at `rowSlots`, a multiple of 8, and fill a multiple of 4 slots.
import { BLOCK_COLUMNS } from '../layouts/nearest';
import { real, setInt } from '../trees/words';
import { clearList, offer, worstOf } from './lists';

/** Times two rows' squared norms, it bounds the error of their squared distance: that of a block's roundings, twice. */
const ERROR: f64 = (2.0 * (BLOCK_COLUMNS + 6)) / 16_777_216;

function addTerm(sum: v128, factor: v128, values: v128): v128 {
  return f32x4.add(sum, f32x4.mul(factor, values));
}

function addWidened(to: usize, sums: v128): void {
  v128.store(to, f64x2.add(v128.load(to), f64x2.promote_low_f32x4(sums)));
  v128.store(
    to,
    f64x2.add(v128.load(to, 16), f64x2.promote_low_f32x4(v128.shuffle<i64>(sums, sums, 1, 1))),
    16,
  );
}

/** Copies a block into strips of four rows, in f32 and taken from the first row, and adds to their squared norms. */
export function narrowBlock(cells: usize, slots: i32, columns: i32, strips: usize, norms: usize): void {
  const stride = (<usize>slots) << 3;
  for (let at: usize = 0; at < stride; at += 32) {
    let squares = f32x4.splat(0),
      to = strips + (at >> 1) * BLOCK_COLUMNS,
      column = cells;
    const end = to + (columns << 4);
    do {
      const origin = v128.load64_splat(column);
      const low = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column + at), origin));
      const high = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column + at, 16), origin));
      const values = v128.shuffle<i64>(low, high, 0, 2);
      v128.store(to, values);
      squares = addTerm(squares, values, values);
      column += stride;
    } while ((to += 16) < end);
    inline.always(addWidened(norms + at, squares));
  }
}

/** Adds a block's share to `products`, which has `rowSlots` for each query. */
export function multiplyBlock(
  strips: usize,
  rowSlots: i32,
  queries: i32,
  columns: i32,
  products: usize,
): void {
  const stride = (<usize>rowSlots) << 3;
  for (let row = 0; row < rowSlots; row += 8) {
    for (let query = 0; query < queries; query += 4) {
      let at = strips + 4 * BLOCK_COLUMNS * row,
        asked = strips + 4 * BLOCK_COLUMNS * (rowSlots + query);
      const end = at + (columns << 4);
      let a0 = f32x4.splat(0);
      let a1 = a0,
        b0 = a0,
        b1 = a0,
        c0 = a0,
        c1 = a0,
        d0 = a0,
        d1 = a0;
      do {
        const first = v128.load(at),
          second = v128.load(at, 16 * BLOCK_COLUMNS);
        let value = v128.load32_splat(asked);
        a0 = addTerm(a0, value, first);
        a1 = addTerm(a1, value, second);
        value = v128.load32_splat(asked, 4);
        b0 = addTerm(b0, value, first);
        b1 = addTerm(b1, value, second);
        value = v128.load32_splat(asked, 8);
        c0 = addTerm(c0, value, first);
        c1 = addTerm(c1, value, second);
        value = v128.load32_splat(asked, 12);
        d0 = addTerm(d0, value, first);
        d1 = addTerm(d1, value, second);
        asked += 16;
      } while ((at += 16) < end);
      const out = products + stride * query + (row << 3);
      inline.always(addWidened(out, a0));
      inline.always(addWidened(out + 32, a1));
      inline.always(addWidened(out + stride, b0));
      inline.always(addWidened(out + stride + 32, b1));
      inline.always(addWidened(out + 2 * stride, c0));
      inline.always(addWidened(out + 2 * stride + 32, c1));
      inline.always(addWidened(out + 3 * stride, d0));
      inline.always(addWidened(out + 3 * stride + 32, d1));
    }
  }
}

/** The most (1) or the least (-1) that a squared distance can be. It is NaN where f32 overflowed. */
function boundOf(norms: f64, product: f64, side: f64): f64 {
  return norms - 2 * product + side * (ERROR * norms + 1e-30);
}

/**
 * Lists the pairs that need measuring, and counts them. Unless `measured`, a query needs none if only `k` rows can be
 * its nearest: its list then has those, with rough distances.
 */
export function listDoubts(
  rows: i32,
  rowSlots: i32,
  queries: i32,
  k: i32,
  measured: bool,
  norms: usize,
  products: usize,
  pairs: usize,
): i32 {
  let count = 0;
  for (let query = 0; query < queries; query++, products += rowSlots << 3) {
    const own = real(norms, rowSlots + query),
      first = count;
    let worst = Infinity;
    for (let row = 0; row < rows; row++) {
      const most = boundOf(own + real(norms, row), real(products, row), 1);
      if (!(most < worst)) continue;
      offer(query, row, most);
      worst = worstOf(query);
    }
    for (let row = 0; row < rows; row++) {
      if (boundOf(own + real(norms, row), real(products, row), -1) > worst * (1 + 1e-9)) continue;
      setInt(pairs, 2 * count, rowSlots + query);
      setInt(pairs, 2 * count++ + 1, row);
    }
    if (!measured && count - first === k && worst < Infinity) count = first;
    else clearList(query);
  }
  return count;
}
