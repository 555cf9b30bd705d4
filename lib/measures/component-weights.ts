import { sum } from '@/lib/core/statistics';
import { eigensystem } from './algebra/eigen';
import type { Vectors } from './algebra/kernel';
import { dotProducts, transpose } from './algebra/products';

/** Each centred column's share of the sum, over principal components, of eigenvalue times absolute loading. */
export function componentWeights(columns: Vectors): number[] {
  const wide = columns.length > columns[0].length;
  const { values, vectors } = eigensystem(dotProducts(wide ? transpose(columns) : columns));
  // The rows' Gram matrix has the same eigenvalues, and a column's product with one of its eigenvectors is the
  // loading times the square root of the eigenvalue.
  const loadings = wide ? dotProducts(vectors, columns) : vectors;
  const weights = new Float64Array(columns.length);
  loadings.forEach((loading, component) => {
    const variance = Math.max(0, values[component]);
    const importance = wide ? Math.sqrt(variance) : variance;
    for (let j = 0; j < weights.length; j++) weights[j] += importance * Math.abs(loading[j]);
  });
  const total = sum(weights);
  return Array.from(weights, (weight) => weight / total);
}
