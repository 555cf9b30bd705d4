// Matrices of f32, row by row.

/**
 * out = A B, plus each row's bias unless `biases` is 0. A's cell (i, k) is `i * aRow + k * aStep` bytes in, so it may be
 * a transpose. `rows` is a multiple of 4, and `width` of 8.
 */
export function multiply(
  a: usize,
  aRow: usize,
  aStep: usize,
  b: usize,
  out: usize,
  rows: i32,
  depth: i32,
  width: i32,
  biases: usize,
): void {
  const line = (<usize>width) << 2;
  const bEnd = b + <usize>depth * line;
  const aRow2 = 2 * aRow;
  const aRow3 = 3 * aRow;
  for (let i: usize = 0; i < <usize>rows; i += 4) {
    const bias = biases ? v128.load(biases + 4 * i) : f32x4.splat(0);
    for (let column: usize = 0; column < line; column += 32) {
      let s00 = v128.shuffle<f32>(bias, bias, 0, 0, 0, 0);
      let s10 = v128.shuffle<f32>(bias, bias, 1, 1, 1, 1);
      let s20 = v128.shuffle<f32>(bias, bias, 2, 2, 2, 2);
      let s30 = v128.shuffle<f32>(bias, bias, 3, 3, 3, 3);
      let s01 = s00;
      let s11 = s10;
      let s21 = s20;
      let s31 = s30;
      let left = a + i * aRow;
      let right = b + column;
      do {
        const first = v128.load(right);
        const second = v128.load(right, 16);
        let x = v128.load32_splat(left);
        s00 = f32x4.add(s00, f32x4.mul(x, first));
        s01 = f32x4.add(s01, f32x4.mul(x, second));
        x = v128.load32_splat(left + aRow);
        s10 = f32x4.add(s10, f32x4.mul(x, first));
        s11 = f32x4.add(s11, f32x4.mul(x, second));
        x = v128.load32_splat(left + aRow2);
        s20 = f32x4.add(s20, f32x4.mul(x, first));
        s21 = f32x4.add(s21, f32x4.mul(x, second));
        x = v128.load32_splat(left + aRow3);
        s30 = f32x4.add(s30, f32x4.mul(x, first));
        s31 = f32x4.add(s31, f32x4.mul(x, second));
        left += aStep;
      } while ((right += line) < bEnd);
      const cell = out + i * line + column;
      v128.store(cell, s00);
      v128.store(cell, s01, 16);
      v128.store(cell + line, s10);
      v128.store(cell + line, s11, 16);
      v128.store(cell + 2 * line, s20);
      v128.store(cell + 2 * line, s21, 16);
      v128.store(cell + 3 * line, s30);
      v128.store(cell + 3 * line, s31, 16);
    }
  }
}

/** Copies the rows of `cells` that `order` lists, and their labels. */
export function gather(
  cells: usize,
  labels: usize,
  order: usize,
  count: i32,
  width: i32,
  out: usize,
  outLabels: usize,
): void {
  const line = (<usize>width) << 2;
  for (let i: usize = 0; i < <usize>count; i++, out += line) {
    const row = <usize>load<i32>(order + 4 * i);
    store<i32>(outLabels + 4 * i, load<i32>(labels + 4 * row));
    for (let at: usize = 0; at < line; at += 16) v128.store(out + at, v128.load(cells + row * line + at));
  }
}

/** Both sizes are multiples of 4. Each column is first multiplied by its scale, unless `scales` is 0. */
export function transpose(from: usize, rows: i32, columns: i32, out: usize, scales: usize): void {
  const line = (<usize>columns) << 2;
  const outLine = (<usize>rows) << 2;
  for (let j: usize = 0; j < line; j += 16) {
    const scale = scales ? v128.load(scales + j) : f32x4.splat(1);
    for (let i: usize = 0; i < outLine; i += 16) {
      const cell = from + (i >> 2) * line + j;
      const a = f32x4.mul(v128.load(cell), scale);
      const b = f32x4.mul(v128.load(cell + line), scale);
      const c = f32x4.mul(v128.load(cell + 2 * line), scale);
      const d = f32x4.mul(v128.load(cell + 3 * line), scale);
      const lowAb = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
      const lowCd = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
      const highAb = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
      const highCd = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
      const target = out + (j >> 2) * outLine + i;
      v128.store(target, v128.shuffle<f64>(lowAb, lowCd, 0, 2));
      v128.store(target + outLine, v128.shuffle<f64>(lowAb, lowCd, 1, 3));
      v128.store(target + 2 * outLine, v128.shuffle<f64>(highAb, highCd, 0, 2));
      v128.store(target + 3 * outLine, v128.shuffle<f64>(highAb, highCd, 1, 3));
    }
  }
}
