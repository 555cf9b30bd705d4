import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { argMax, sum } from '@/lib/core/statistics';
import { MEASURES } from '@/lib/measures/registry';
import type { MetaFeatures } from '@/lib/measures/types';
import { fitPercentiles } from '@/lib/recommend/percentiles';
import { bestFirst } from '@/lib/recommend/performance';

export interface MapAxis {
  /** The share of the variation that this direction holds. */
  explained: number;
  /** Heaviest first; the heaviest is positive. */
  loadings: { measure: string; weight: number }[];
}

export interface CorpusMap {
  axes: [MapAxis, MapAxis];
  place(features: MetaFeatures): [x: number, y: number];
}

/** Uddin's features exist only for two classes, and the share of numeric predictors repeats that of the others. */
const MAPPED = MEASURES.filter(({ id, paper }) => paper !== 'uddin' && id !== 'continuousPct').map(
  ({ id }) => id,
);

/**
 * The first two principal components of the measures' percentiles. Percentiles keep a few huge tables from
 * setting the scale, and a linear map, unlike t-SNE, can place a new table without moving the others.
 */
export function fitMap(population: readonly MetaFeatures[], measures: readonly string[] = MAPPED): CorpusMap {
  const percentiles = fitPercentiles(population, measures);
  // Mid-rank percentiles have a mean of exactly one half.
  const centred = (features: MetaFeatures) => percentiles(features).map((share) => share - 0.5);
  const table = Matrix.from1DArray(population.length, measures.length, population.flatMap(centred));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(table.transpose().mmul(table), {
    assumeSymmetric: true,
  });

  const [first, second] = bestFirst(realEigenvalues)
    .slice(0, 2)
    .map((component) => {
      const vector = eigenvectorMatrix.getColumn(component);
      // Rounded, so that of two measures that mirror each other the earlier sets the direction, not rounding error.
      const sizes = vector.map((weight) => Math.round(1e9 * Math.abs(weight)));
      const weights = vector.map((weight) => weight * Math.sign(vector[argMax(sizes)]));
      const axis = {
        explained: realEigenvalues[component] / (sum(realEigenvalues) || 1),
        loadings: bestFirst(sizes).map((j) => ({ measure: measures[j], weight: weights[j] })),
      };
      return { axis, along: (point: number[]) => sum(point.map((value, j) => value * weights[j])) };
    });
  return {
    axes: [first.axis, second.axis],
    place(features) {
      const point = centred(features);
      return [first.along(point), second.along(point)];
    },
  };
}
