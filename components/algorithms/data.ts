import { cachedByView } from '@/components/corpus/derived';
import { compareAlgorithms, type Comparison } from '@/lib/studies/comparison/compare';
import { oneForEachFamily } from '@/lib/studies/comparison/families';
import { tuningGains, type TuningGain } from '@/lib/studies/comparison/tuning';
import { sharedGround } from '@/lib/recommend/coverage';
import { ALGORITHM_SETS } from '@/lib/recommend/performance';
import type { ComparisonView } from './view';

export interface AlgorithmsData {
  view: ComparisonView;
  comparison: Comparison;
  gains: TuningGain[];
}

export const comparisonOf = cachedByView((corpus, view: ComparisonView): AlgorithmsData => {
  const { algorithms, datasets: complete } = sharedGround(corpus, ALGORITHM_SETS[view.algorithms]);
  const datasets = view.family === 'one' ? oneForEachFamily(complete) : complete;
  return {
    view,
    comparison: compareAlgorithms(datasets, algorithms, view.metric),
    gains: tuningGains(datasets, algorithms),
  };
});
