import { cachedByView } from '@/components/corpus/derived';
import { countOf } from '@/lib/core/wording';
import { compareAlgorithms, type Comparison } from '@/lib/studies/comparison/compare';
import { oneForEachFamily } from '@/lib/studies/comparison/families';
import { tuningGains, type TuningGain } from '@/lib/studies/comparison/tuning';
import { sharedGround } from '@/lib/recommend/coverage';
import { ALGORITHM_SETS } from '@/lib/recommend/performance';
import type { CorpusDataset } from '@/lib/recommend/types';
import { withImported } from '@/lib/studies/with-imported';
import type { ComparisonView } from './view';

export type Compared = { comparison: Comparison; gains: TuningGain[]; notes: string[] } | { problem: string };

const FEWEST_DATASETS = 3;

export const comparisonOf = cachedByView((corpus, view: ComparisonView): Compared => {
  const thinned = (some: CorpusDataset[]) => (view.family === 'one' ? oneForEachFamily(some) : some);
  const isEnough = (some: CorpusDataset[]) => thinned(some).length >= FEWEST_DATASETS;
  const ours = sharedGround(corpus, ALGORITHM_SETS[view.algorithms]);
  if (!isEnough(ours.datasets)) {
    return {
      problem: `A comparison takes at least ${FEWEST_DATASETS} datasets, and this selection has ${thinned(ours.datasets).length}.`,
    };
  }
  const { algorithms, notes, datasets } = withImported(ours, view.imported, view.metric, isEnough);
  const lacking = corpus.length - ours.datasets.length;
  if (lacking > 0)
    notes.push(`Left out, for want of some algorithm’s result: ${countOf(lacking, 'dataset')}.`);
  return {
    comparison: compareAlgorithms(thinned(datasets), algorithms, view.metric),
    gains: tuningGains(thinned(datasets), algorithms),
    notes,
  };
});
