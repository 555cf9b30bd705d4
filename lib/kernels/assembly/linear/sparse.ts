// Products with a design whose columns mostly hold one value each, their base, as one-hot columns do. For each block
// and column it lists the other cells: a row (i32) and its excess over the base (f64). Four vectors go at a time.

let starts: usize = 0;
let rows: usize;
let excesses: usize;
let bases: usize;
let width: i32;
/** Four values for each row of a block. */
let byRow: usize;

const four = memory.data(32, 16);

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

export function multiplySparse(block: i32, height: i32, coefficients: usize, count: i32, out: usize): void {
  const lists = starts + <usize>(block * width) * 4;
  const sums = byRow;
  const cellRows = rows;
  const cellExcesses = excesses;
  for (let k = 0; k < count; k += 4) {
    memory.fill(sums, 0, (<usize>height) << 5);
    let shared0 = f64x2.splat(0);
    let shared1 = shared0;
    for (let j = 0; j < width; j++) {
      const w0 = pairAt(coefficients, width, k, count, j);
      const w1 = pairAt(coefficients, width, k + 2, count, j);
      const base = v128.load64_splat(bases + <usize>j * 8);
      shared0 = f64x2.add(shared0, f64x2.mul(base, w0));
      shared1 = f64x2.add(shared1, f64x2.mul(base, w1));
      const end = <usize>load<i32>(lists + <usize>j * 4, 4);
      for (let cell = <usize>load<i32>(lists + <usize>j * 4); cell < end; cell++) {
        const at = sums + ((<usize>load<i32>(cellRows + cell * 4)) << 5);
        const excess = v128.load64_splat(cellExcesses + cell * 8);
        v128.store(at, f64x2.add(v128.load(at), f64x2.mul(excess, w0)));
        v128.store(at, f64x2.add(v128.load(at, 16), f64x2.mul(excess, w1)), 16);
      }
    }
    v128.store(four, shared0);
    v128.store(four, shared1, 16);
    for (let lane = 0; lane < min(4, count - k); lane++) {
      for (let row = 0; row < height; row++) {
        const sum = load<f64>(four + <usize>lane * 8) + load<f64>(sums + <usize>(row * 4 + lane) * 8);
        store<f64>(cellOf(out, height, k + lane, count, row), sum);
      }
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
  const gathered = byRow;
  const cellRows = rows;
  const cellExcesses = excesses;
  for (let k = 0; k < count; k += 4) {
    let total0 = f64x2.splat(0);
    let total1 = total0;
    for (let row = 0; row < realRows; row++) {
      const at = gathered + ((<usize>row) << 5);
      v128.store(at, pairAt(values, height, k, count, row));
      v128.store(at, pairAt(values, height, k + 2, count, row), 16);
      total0 = f64x2.add(total0, v128.load(at));
      total1 = f64x2.add(total1, v128.load(at, 16));
    }
    for (let j = 0; j < width; j++) {
      const base = v128.load64_splat(bases + <usize>j * 8);
      let sum0 = f64x2.mul(base, total0);
      let sum1 = f64x2.mul(base, total1);
      const end = <usize>load<i32>(lists + <usize>j * 4, 4);
      for (let cell = <usize>load<i32>(lists + <usize>j * 4); cell < end; cell++) {
        const at = gathered + ((<usize>load<i32>(cellRows + cell * 4)) << 5);
        const excess = v128.load64_splat(cellExcesses + cell * 8);
        sum0 = f64x2.add(sum0, f64x2.mul(excess, v128.load(at)));
        sum1 = f64x2.add(sum1, f64x2.mul(excess, v128.load(at, 16)));
      }
      v128.store(four, sum0);
      v128.store(four, sum1, 16);
      for (let lane = 0; lane < min(4, count - k); lane++) {
        const cell = cellOf(out, width, k + lane, count, j);
        store<f64>(cell, load<f64>(cell) + load<f64>(four + <usize>lane * 8));
      }
    }
  }
}
