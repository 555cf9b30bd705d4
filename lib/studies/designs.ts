// Which studies there are.
import { CORPUS_METRICS } from '@/lib/recommend/types';
import type { Design } from './evidence-types';

/** Every metric for the whole; accuracy, as in the papers, for every other set of algorithms and datasets. */
export const STUDIED: Design[] = (['all', 'classic'] as const).flatMap((population) =>
  (['all', 'smith', 'uddin'] as const).flatMap((algorithmSet) =>
    CORPUS_METRICS.filter(
      (metric) => metric === 'accuracy' || (population === 'all' && algorithmSet === 'all'),
    ).map((metric) => ({ algorithmSet, population, metric })),
  ),
);

export function sameDesign(a: Design, b: Design): boolean {
  return a.algorithmSet === b.algorithmSet && a.population === b.population && a.metric === b.metric;
}
