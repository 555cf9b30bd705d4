// Rows of an SVM's kernel matrix, in f32. Points lie in tiles of 16: minus half their squared norms, then each column.
// They are scaled so that the RBF kernel is 2^(-distance^2 / 2).
import { TILE_BITS, TILE_ROWS } from '../layouts/tiles';
import { raiseTwo } from '../shared/exp-arrays';

let columns: i32;
let radial: bool;
/** The chosen point's non-zero cells, as pairs of an offset in a tile and a value. One-hot columns cost little so. */
let cells: usize;
let cellsEnd: usize;
let chosenHalfNorm: f32;

/** `scratch` needs 8 bytes a column. */
export function useKernel(columnCount: i32, isRadial: bool, scratch: usize): void {
  columns = columnCount;
  radial = isRadial;
  cells = scratch;
}

export function pointAt(tiles: usize, slot: i32): usize {
  return (
    tiles +
    <usize>(slot >> TILE_BITS) * ((<usize>(columns + 1)) << (TILE_BITS + 2)) +
    ((<usize>(slot & (TILE_ROWS - 1))) << 2)
  );
}

export function storeNorms(tiles: usize, slots: i32): void {
  for (let slot = 0; slot < slots; slot += 4) {
    const point = pointAt(tiles, slot);
    let sum = f32x4.splat(0);
    for (let j = 1; j <= columns; j++) {
      const values = v128.load(point + ((<usize>j) << 6));
      sum = f32x4.add(sum, f32x4.mul(values, values));
    }
    v128.store(point, f32x4.mul(sum, f32x4.splat(-0.5)));
  }
}

export function kernelWithItself(point: usize): f32 {
  return radial ? 1 : -2 * load<f32>(point);
}

export function choosePoint(point: usize): void {
  let end = cells;
  for (let offset: usize = 64; offset <= (<usize>columns) << 6; offset += 64) {
    const value = load<f32>(point + offset);
    store<u32>(end, offset);
    store<f32>(end, value, 4);
    end += (<usize>(value !== 0)) << 3;
  }
  cellsEnd = end;
  chosenHalfNorm = load<f32>(point);
}

/** The kernel between the chosen point and `count` points from slot `start`. Both are multiples of 16. */
export function fillRow(tiles: usize, start: i32, count: i32, out: usize): void {
  const tileBytes = (<usize>(columns + 1)) << 6;
  const first = cells;
  const last = cellsEnd;
  const isRadial = radial;
  const own = f32x4.splat(chosenHalfNorm);
  let tile = pointAt(tiles, start);
  for (let at = out, end = out + ((<usize>count) << 2); at < end; at += 64, tile += tileBytes) {
    let s0 = f32x4.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    let cell = first;
    if (cell < last)
      do {
        const column = tile + load<u32>(cell);
        const value = v128.load32_splat(cell, 4);
        s0 = f32x4.add(s0, f32x4.mul(value, v128.load(column)));
        s1 = f32x4.add(s1, f32x4.mul(value, v128.load(column, 16)));
        s2 = f32x4.add(s2, f32x4.mul(value, v128.load(column, 32)));
        s3 = f32x4.add(s3, f32x4.mul(value, v128.load(column, 48)));
      } while ((cell += 8) < last);
    if (isRadial) {
      s0 = f32x4.add(s0, f32x4.add(own, v128.load(tile)));
      s1 = f32x4.add(s1, f32x4.add(own, v128.load(tile, 16)));
      s2 = f32x4.add(s2, f32x4.add(own, v128.load(tile, 32)));
      s3 = f32x4.add(s3, f32x4.add(own, v128.load(tile, 48)));
    }
    v128.store(at, s0);
    v128.store(at, s1, 16);
    v128.store(at, s2, 32);
    v128.store(at, s3, 48);
  }
  if (isRadial) raiseTwo(out, count);
}
