/** Solves a small positive definite system by elimination. Only the upper triangle of `matrix` is read, and it is spoilt. */
export function solveSymmetric(matrix: Float64Array, values: Float64Array): Float64Array {
  const size = values.length;
  const solution = values.slice();
  for (let i = 0; i < size; i++) {
    for (let j = i + 1; j < size; j++) {
      const factor = matrix[i * size + j] / matrix[i * size + i];
      for (let k = j; k < size; k++) matrix[j * size + k] -= factor * matrix[i * size + k];
      solution[j] -= factor * solution[i];
    }
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) solution[i] -= matrix[i * size + k] * solution[k];
    solution[i] /= matrix[i * size + i];
  }
  return solution;
}
