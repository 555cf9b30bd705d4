import { roundUp } from '@/lib/kernels/load';
import { kernel, splitVectors, type Vectors } from './kernel';

/** Vectors go to the kernel a piece at a time, so that the pieces stay in the cache and memory stays small. */
const PIECE_LENGTH = 128;

function copyPiece(vectors: Vectors, start: number, piece: number, target: Float64Array) {
  if (start + piece > vectors[0].length) target.fill(0);
  for (let i = 0; i < vectors.length; i++) target.set(vectors[i].subarray(start, start + piece), i * piece);
}

/** The dot product of each left vector with each right one, as `[left][right]`. With one list, its Gram matrix. */
export function dotProducts(left: Vectors, right: Vectors = left): Vectors {
  const symmetric = left === right;
  const { length } = left[0];
  const piece = Math.min(PIECE_LENGTH, roundUp(length, 2));
  const height = roundUp(left.length, 4);
  const width = roundUp(right.length, 4);
  const { run, a, b, out } = kernel.open({
    a: [Float64Array, height * piece],
    b: [Float64Array, symmetric ? 0 : width * piece],
    out: [Float64Array, height * width],
  });
  for (let start = 0; start < length; start += piece) {
    copyPiece(left, start, piece, a);
    if (!symmetric) copyPiece(right, start, piece, b);
    run.addProducts(
      a.byteOffset,
      height,
      (symmetric ? a : b).byteOffset,
      width,
      piece,
      out.byteOffset,
      symmetric,
    );
  }
  if (symmetric) {
    for (let i = 0; i < height; i++) for (let j = 0; j < i; j++) out[j * width + i] = out[i * width + j];
  }
  return splitVectors(out.slice(), left.length, right.length, width);
}

export function transpose(vectors: Vectors): Vectors {
  const count = vectors.length;
  const { length } = vectors[0];
  const values = new Float64Array(count * length);
  for (let i = 0; i < count; i++) {
    const vector = vectors[i];
    for (let j = 0; j < length; j++) values[j * count + i] = vector[j];
  }
  return splitVectors(values, length, count);
}
