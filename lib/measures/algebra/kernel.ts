import code from '@/lib/generated/kernels/algebra';
import { loadKernel } from '@/lib/kernels/load';

/** The loops of lib/kernels/assembly/algebra.ts. Vectors are passed as pointers. */
export interface AlgebraLoops {
  addProducts(
    left: number,
    leftCount: number,
    right: number,
    rightCount: number,
    length: number,
    out: number,
    lowerOnly: boolean,
  ): void;
  dot(a: number, b: number, length: number): number;
  addScaled(target: number, factor: number, source: number, length: number): void;
  rotate(a: number, b: number, cosine: number, sine: number, length: number): void;
}

/** Vectors of one length: the columns of a table, or the rows of a matrix. */
export type Vectors = readonly Float64Array[];

export const kernel = loadKernel<AlgebraLoops>(code);

export function pointer(array: Float64Array, index: number): number {
  return array.byteOffset + index * Float64Array.BYTES_PER_ELEMENT;
}

/** Views of `count` vectors that start `stride` values apart. */
export function splitVectors(values: Float64Array, count: number, length: number, stride = length) {
  return Array.from({ length: count }, (_, i) => values.subarray(i * stride, i * stride + length));
}
