// Products with a design whose columns mostly hold one value each, their base, as one-hot columns do. For each block
// and column it lists the other cells: a row (i32) and its excess over the base (f64). Up to twelve
// vectors go at a time, in pairs. The first two pairs are always worked, which spares few classes the tests.

let starts: usize = 0;
let rows: usize;
let excesses: usize;
let bases: usize;
let width: i32;
/** Twelve values for each row of a block. */
let byRow: usize;

const MOST_PAIRS = 6;
const totals = memory.data(MOST_PAIRS * 16, 16);
const sums = memory.data(MOST_PAIRS * 16, 16);

/** `listStarts` is 0 for a dense design. */
export function useSparse(
  listStarts: usize,
  cellRows: usize,
  cellExcesses: usize,
  columnBases: usize,
  columns: i32,
  scratch: usize,
): void {
  starts = listStarts;
  rows = cellRows;
  excesses = cellExcesses;
  bases = columnBases;
  width = columns;
  byRow = scratch;
}

export function isSparse(): bool {
  return starts !== 0;
}

/** Cell `index` of vector `k`. Past the last of `count` vectors, the last stands in. */
function cellOf(vectors: usize, length: i32, k: i32, count: i32, index: i32): usize {
  return vectors + ((<usize>min(k, count - 1) * <usize>length + <usize>index) << 3);
}

function pairAt(vectors: usize, length: i32, k: i32, count: i32, index: i32): v128 {
  return f64x2(
    load<f64>(cellOf(vectors, length, k, count, index)),
    load<f64>(cellOf(vectors, length, k + 1, count, index)),
  );
}

function addTerm(sum: v128, factor: v128, values: v128): v128 {
  return f64x2.add(sum, f64x2.mul(factor, values));
}

function addTermAt(cell: usize, factor: v128, values: v128): void {
  v128.store(cell, addTerm(v128.load(cell), factor, values));
}

function multiplyPairs(lists: usize, height: i32, coefficients: usize, count: i32, out: usize): void {
  const pairs = max(2, (count + 1) >> 1);
  const stride = (<usize>pairs) << 4;
  const products = byRow;
  const cellRows = rows;
  const cellExcesses = excesses;
  memory.fill(products, 0, stride * height);
  memory.fill(sums, 0, stride);
  for (let j = 0; j < width; j++) {
    const w0 = inline.always(pairAt(coefficients, width, 0, count, j));
    const w1 = inline.always(pairAt(coefficients, width, 2, count, j));
    const w2 = pairs > 2 ? inline.always(pairAt(coefficients, width, 4, count, j)) : w0;
    const w3 = pairs > 3 ? inline.always(pairAt(coefficients, width, 6, count, j)) : w0;
    const w4 = pairs > 4 ? inline.always(pairAt(coefficients, width, 8, count, j)) : w0;
    const w5 = pairs > 5 ? inline.always(pairAt(coefficients, width, 10, count, j)) : w0;
    const base = v128.load64_splat(bases + <usize>j * 8);
    inline.always(addTermAt(sums, base, w0));
    inline.always(addTermAt(sums + 16, base, w1));
    if (pairs > 2) {
      inline.always(addTermAt(sums + 32, base, w2));
      if (pairs > 3) inline.always(addTermAt(sums + 48, base, w3));
      if (pairs > 4) inline.always(addTermAt(sums + 64, base, w4));
      if (pairs > 5) inline.always(addTermAt(sums + 80, base, w5));
    }
    const end = <usize>load<i32>(lists + <usize>j * 4, 4);
    let cell = <usize>load<i32>(lists + <usize>j * 4);
    if (cell < end)
      do {
        const at = products + <usize>load<i32>(cellRows + cell * 4) * stride;
        const excess = v128.load64_splat(cellExcesses + cell * 8);
        v128.store(at, addTerm(v128.load(at), excess, w0));
        v128.store(at, addTerm(v128.load(at, 16), excess, w1), 16);
        if (pairs > 2) {
          v128.store(at, addTerm(v128.load(at, 32), excess, w2), 32);
          if (pairs > 3) v128.store(at, addTerm(v128.load(at, 48), excess, w3), 48);
          if (pairs > 4) v128.store(at, addTerm(v128.load(at, 64), excess, w4), 64);
          if (pairs > 5) v128.store(at, addTerm(v128.load(at, 80), excess, w5), 80);
        }
      } while (++cell < end);
  }
  for (let lane = 0; lane < count; lane++) {
    for (let row = 0; row < height; row++) {
      const sum = load<f64>(sums + <usize>lane * 8) + load<f64>(products + stride * row + <usize>lane * 8);
      store<f64>(cellOf(out, height, lane, count, row), sum);
    }
  }
}

export function multiplySparse(block: i32, height: i32, coefficients: usize, count: i32, out: usize): void {
  const lists = starts + <usize>(block * width) * 4;
  for (let k = 0; k < count; k += 2 * MOST_PAIRS) {
    const from = cellOf(coefficients, width, k, count, 0);
    const to = cellOf(out, height, k, count, 0);
    multiplyPairs(lists, height, from, min(2 * MOST_PAIRS, count - k), to);
  }
}

function correlatePairs(
  lists: usize,
  height: i32,
  realRows: i32,
  values: usize,
  count: i32,
  out: usize,
): void {
  const pairs = max(2, (count + 1) >> 1);
  const stride = (<usize>pairs) << 4;
  const gathered = byRow;
  const cellRows = rows;
  const cellExcesses = excesses;
  for (let pair = 0; pair < pairs; pair++) {
    let total = f64x2.splat(0);
    for (let row = 0; row < realRows; row++) {
      const both = inline.always(pairAt(values, height, 2 * pair, count, row));
      v128.store(gathered + stride * row + <usize>pair * 16, both);
      total = f64x2.add(total, both);
    }
    v128.store(totals + <usize>pair * 16, total);
  }
  for (let j = 0; j < width; j++) {
    const base = v128.load64_splat(bases + <usize>j * 8);
    let sum0 = f64x2.mul(base, v128.load(totals));
    let sum1 = f64x2.mul(base, v128.load(totals, 16));
    let sum2 = f64x2.mul(base, v128.load(totals, 32));
    let sum3 = f64x2.mul(base, v128.load(totals, 48));
    let sum4 = f64x2.mul(base, v128.load(totals, 64));
    let sum5 = f64x2.mul(base, v128.load(totals, 80));
    const end = <usize>load<i32>(lists + <usize>j * 4, 4);
    let cell = <usize>load<i32>(lists + <usize>j * 4);
    if (cell < end)
      do {
        const at = gathered + <usize>load<i32>(cellRows + cell * 4) * stride;
        const excess = v128.load64_splat(cellExcesses + cell * 8);
        sum0 = addTerm(sum0, excess, v128.load(at));
        sum1 = addTerm(sum1, excess, v128.load(at, 16));
        if (pairs > 2) {
          sum2 = addTerm(sum2, excess, v128.load(at, 32));
          if (pairs > 3) sum3 = addTerm(sum3, excess, v128.load(at, 48));
          if (pairs > 4) sum4 = addTerm(sum4, excess, v128.load(at, 64));
          if (pairs > 5) sum5 = addTerm(sum5, excess, v128.load(at, 80));
        }
      } while (++cell < end);
    v128.store(sums, sum0);
    v128.store(sums, sum1, 16);
    if (pairs > 2) {
      v128.store(sums, sum2, 32);
      if (pairs > 3) v128.store(sums, sum3, 48);
      if (pairs > 4) v128.store(sums, sum4, 64);
      if (pairs > 5) v128.store(sums, sum5, 80);
    }
    for (let lane = 0; lane < count; lane++) {
      const cell = out + ((<usize>(lane * width + j)) << 3);
      store<f64>(cell, load<f64>(cell) + load<f64>(sums + <usize>lane * 8));
    }
  }
}

/** Only the first `realRows` of the block count. */
export function correlateSparse(
  block: i32,
  height: i32,
  realRows: i32,
  values: usize,
  count: i32,
  out: usize,
): void {
  const lists = starts + <usize>(block * width) * 4;
  for (let k = 0; k < count; k += 2 * MOST_PAIRS) {
    const from = cellOf(values, height, k, count, 0);
    const to = cellOf(out, width, k, count, 0);
    correlatePairs(lists, height, realRows, from, min(2 * MOST_PAIRS, count - k), to);
  }
}
