import { argMax } from '@/lib/core/statistics';
import { kernel, pointer, splitVectors, type Vectors } from './kernel';

export interface Cholesky {
  /** The independent rows of the matrix, in the order chosen. Their number is its rank. */
  pivots: number[];
  /** For each row of the matrix, as many values as the rank; matrix[i][j] is the dot product of factor rows i and j. */
  factor: Vectors;
  /** Of the pivots' rows and columns. */
  logDeterminant: number;
  /** The last and smallest pivot's variance, given the others. */
  smallestPivot: number;
}

/**
 * Cholesky's factorisation with diagonal pivoting (Higham, 1990), which stops when no row has more than `tolerance` of
 * its own left. It finds the rank and the span in a twentieth of the work of an eigendecomposition.
 */
export function pivotedCholesky(matrix: Vectors, tolerance: number): Cholesky {
  const size = matrix.length;
  const { run, factor } = kernel.open({ factor: [Float64Array, size * size] });
  const remaining = Float64Array.from(matrix, (row, i) => row[i]);
  const pivots: number[] = [];
  let logDeterminant = 0;
  let smallestPivot = Infinity;
  for (let rank = 0; rank < size; rank++) {
    const pivot = argMax(remaining);
    if (!(remaining[pivot] > tolerance)) break;
    smallestPivot = remaining[pivot];
    const root = Math.sqrt(smallestPivot);
    const pivotRow = matrix[pivot];
    pivots.push(pivot);
    logDeterminant += Math.log(smallestPivot);
    factor[pivot * size + rank] = root;
    remaining[pivot] = -Infinity;
    for (let i = 0; i < size; i++) {
      if (remaining[i] === -Infinity) continue;
      const explained = run.dot(pointer(factor, i * size), pointer(factor, pivot * size), rank);
      const value = (pivotRow[i] - explained) / root;
      factor[i * size + rank] = value;
      remaining[i] -= value * value;
    }
  }
  const rows = splitVectors(factor.slice(), size, pivots.length, size);
  return { pivots, factor: rows, logDeterminant, smallestPivot };
}

/** The x for which each pivot's row of the factor, times x, gives that pivot's entry of `values`. */
export function solveLower({ pivots, factor }: Cholesky, values: Float64Array): Float64Array {
  const solution = new Float64Array(pivots.length);
  pivots.forEach((pivot, step) => {
    const row = factor[pivot];
    let rest = values[pivot];
    for (let k = 0; k < step; k++) rest -= row[k] * solution[k];
    solution[step] = rest / row[step];
  });
  return solution;
}
