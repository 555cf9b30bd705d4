// Copies cells into a kernel's memory. Each loop is a function of its own, which the engine optimises once for all.
import type { Matrix } from '@/lib/table/types';

/** The columns of a run of rows. */
export function sliceColumns(
  { rows, columns }: Matrix,
  start: number,
  size: number,
): readonly Float64Array[] {
  return size === rows ? columns : columns.map((values) => values.subarray(start, start + size));
}

/** From `start`, and `stride` cells apart. */
export function placeColumns(
  columns: readonly Float64Array[],
  into: Float64Array,
  start: number,
  stride: number,
): void {
  for (let j = 0; j < columns.length; j++) into.set(columns[j], start + j * stride);
}
