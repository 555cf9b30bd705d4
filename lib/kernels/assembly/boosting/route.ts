// A split moves rows from a leaf to a new one, numbered after all the others. Testing sixteen rows at a time,
// in or out of the leaf, is cheaper than following each row down the tree.

/** Moves the leaf's rows whose bin is from `lowest` to `lowest + span`. Each side's bits are kept if wanted. */
export function moveRows(
  leafOfRow: usize,
  bins: usize,
  stride: i32,
  leaf: i32,
  newLeaf: i32,
  lowest: i32,
  span: i32,
  leftBits: usize,
  rightBits: usize,
): void {
  const from = i8x16.splat(<i8>leaf);
  const to = i8x16.splat(<i8>newLeaf);
  const low = i8x16.splat(<i8>lowest);
  const width = i8x16.splat(<i8>span);
  for (let row: usize = 0; row < <usize>stride; row += 16) {
    const leaves = v128.load(leafOfRow + row);
    const inside = i8x16.eq(leaves, from);
    const above = i8x16.sub(v128.load(bins + row), low);
    const moved = v128.and(inside, i8x16.eq(i8x16.min_u(above, width), above));
    v128.store(leafOfRow + row, i8x16.max_u(leaves, v128.and(moved, to)));
    if (leftBits) {
      store<u16>(leftBits + (row >> 3), i8x16.bitmask(v128.xor(inside, moved)));
      store<u16>(rightBits + (row >> 3), i8x16.bitmask(moved));
    }
  }
}

export function addLeafValues(scores: usize, leafOfRow: usize, values: usize, rows: i32): void {
  for (let row: usize = 0; row < <usize>rows; row++) {
    const score = scores + row * 4;
    store<f32>(score, load<f32>(score) + load<f32>(values + <usize>load<u8>(leafOfRow + row) * 4));
  }
}
