// The symmetric QR algorithm (Golub and Van Loan, Matrix Computations, section 8.3) on SIMD loops. ml-matrix, which
// suits the small matrices elsewhere, needs 9 s for 1,000 columns.
import { roundUp } from '@/lib/kernels/load';
import { kernel, pointer, splitVectors, type Vectors } from './kernel';

export interface Eigensystem {
  /** In no particular order. */
  values: Float64Array;
  /** The unit eigenvector of each value. */
  vectors: Vectors;
}

const MOST_SWEEPS_PER_VALUE = 30;

function openWorkspace(size: number) {
  const stride = roundUp(size, 2);
  const arrays = kernel.open({
    matrix: [Float64Array, size * stride],
    vectors: [Float64Array, size * stride],
    update: [Float64Array, size],
  });
  return { ...arrays, size, stride, diagonal: new Float64Array(size), beside: new Float64Array(size) };
}

type Workspace = ReturnType<typeof openWorkspace>;

/** Householder's reduction of the upper triangle. Row k is left holding the v of its reflection, I - v v'. */
function tridiagonalise(
  { run, matrix, update, size, stride, diagonal, beside }: Workspace,
  negligible: number,
) {
  for (let k = 0; k < size; k++) {
    diagonal[k] = matrix[k * stride + k];
    const length = size - k - 1;
    const start = k * stride + k + 1;
    const v = matrix.subarray(start, start + length);
    const norm = Math.sqrt(run.dot(v.byteOffset, v.byteOffset, length));
    if (norm <= negligible) {
      v.fill(0);
      continue;
    }
    beside[k] = v[0] > 0 ? -norm : norm;
    v[0] -= beside[k];
    const scale = 1 / Math.sqrt(norm * Math.abs(v[0]));
    for (let i = 0; i < length; i++) v[i] *= scale;

    const rowAt = (i: number) => pointer(matrix, (k + 1 + i) * (stride + 1));
    update.fill(0);
    for (let i = 0; i < length; i++) {
      update[i] += run.dot(rowAt(i), pointer(v, i), length - i);
      run.addScaled(pointer(update, i + 1), v[i], rowAt(i) + v.BYTES_PER_ELEMENT, length - i - 1);
    }
    const along = run.dot(update.byteOffset, v.byteOffset, length);
    run.addScaled(update.byteOffset, -along / 2, v.byteOffset, length);
    for (let i = 0; i < length; i++) {
      run.addScaled(rowAt(i), -v[i], pointer(update, i), length - i);
      run.addScaled(rowAt(i), -update[i], pointer(v, i), length - i);
    }
  }
}

function multiplyReflections({ run, matrix, vectors, size, stride }: Workspace) {
  for (let k = size - 1; k >= 0; k--) {
    vectors[k * stride + k] = 1;
    const length = size - k - 1;
    const v = pointer(matrix, k * stride + k + 1);
    for (let i = k + 1; i < size; i++) {
      const row = pointer(vectors, i * stride + k + 1);
      run.addScaled(row, -run.dot(row, v, length), v, length);
    }
  }
}

/** One implicit QR step with Wilkinson's shift, on the block from `low` to `high`. */
function sweep({ run, vectors, stride, diagonal, beside }: Workspace, low: number, high: number) {
  const halfGap = (diagonal[high - 1] - diagonal[high]) / 2;
  const corner = beside[high - 1];
  const shift =
    diagonal[high] - corner ** 2 / (halfGap + (halfGap < 0 ? -1 : 1) * Math.hypot(halfGap, corner));
  let lead = diagonal[low] - shift;
  let bulge = beside[low];
  for (let k = low; k < high; k++) {
    const radius = Math.sqrt(lead * lead + bulge * bulge);
    const cos = radius > 0 ? lead / radius : 1;
    const sin = radius > 0 ? bulge / radius : 0;
    if (k > low) beside[k - 1] = radius;
    const gap = diagonal[k + 1] - diagonal[k];
    const moved = sin * (sin * gap + 2 * cos * beside[k]);
    diagonal[k] += moved;
    diagonal[k + 1] -= moved;
    lead = beside[k] = cos * sin * gap + (cos * cos - sin * sin) * beside[k];
    if (k + 1 < high) {
      bulge = sin * beside[k + 1];
      beside[k + 1] *= cos;
    }
    run.rotate(pointer(vectors, k * stride), pointer(vectors, (k + 1) * stride), cos, sin, stride);
  }
}

/** The eigenvalues and eigenvectors of a Gram or covariance matrix. */
export function eigensystem(matrix: Vectors): Eigensystem {
  const workspace = openWorkspace(matrix.length);
  const { size, stride, diagonal, beside } = workspace;
  matrix.forEach((row, i) => workspace.matrix.set(row, i * stride));
  const negligible = Number.EPSILON * matrix.reduce((largest, row, i) => Math.max(largest, row[i]), 0);
  tridiagonalise(workspace, negligible);
  multiplyReflections(workspace);
  for (let high = size - 1; high > 0; high--) {
    for (let sweeps = 0; sweeps < MOST_SWEEPS_PER_VALUE; sweeps++) {
      let low = high;
      while (low > 0 && Math.abs(beside[low - 1]) > negligible) low--;
      if (low === high) break;
      sweep(workspace, low, high);
    }
  }
  return { values: diagonal, vectors: splitVectors(workspace.vectors.slice(), size, size, stride) };
}
