// Where a table stands among the corpus: its nearest datasets, and whether it is unlike them all.
import { countOf, formatCount } from '@/lib/core/wording';
import { MEASURES } from '@/lib/measures/registry';
import type { MetaFeatures } from '@/lib/measures/types';
import { fitPercentiles } from './percentiles';
import type { CorpusDataset } from './types';

/** Smith's 21 measures: Uddin's are undefined beyond two classes. */
export const PROFILE_MEASURES = MEASURES.filter(({ paper }) => paper !== 'uddin').map(({ id }) => id);

const SIZES = [
  { id: 'instances', nouns: ['row', 'rows'] },
  { id: 'attributes', nouns: ['predictor', 'predictors'] },
  { id: 'classes', nouns: ['class', 'classes'] },
];
/** A size counts as unfamiliar from this many times beyond the corpus's range. */
const BEYOND = 2;
/** About 1% of corpus datasets are further than this from every dataset of another family. */
const FAMILIAR_FROM = 0.83;

/** For each dataset, 1 less the mean gap in percentile over the measures. */
export function similarities(features: MetaFeatures, corpus: readonly CorpusDataset[]): number[] {
  const place = fitPercentiles(
    corpus.map((dataset) => dataset.metaFeatures),
    PROFILE_MEASURES,
  );
  const own = place(features);
  return corpus.map(
    ({ metaFeatures }) =>
      1 - place(metaFeatures).reduce((gap, value, j) => gap + Math.abs(value - own[j]), 0) / own.length,
  );
}

export function unfamiliarity(
  features: MetaFeatures,
  corpus: readonly CorpusDataset[],
  nearest: number,
): string | null {
  const reasons = SIZES.flatMap(({ id, nouns: [one, many] }) => {
    const [value, known] = [features[id] ?? NaN, corpus.flatMap((dataset) => dataset.metaFeatures[id] ?? [])];
    const [fewest, most] = [Math.min(...known), Math.max(...known)];
    if (!(value > BEYOND * most || value < fewest / BEYOND)) return [];
    const [low, high] = [fewest, most].map(formatCount);
    return `it has ${countOf(value, one, many)}, where the corpus has ${low} to ${high}`;
  });
  if (reasons.length === 0 && nearest >= FAMILIAR_FROM) return null;
  const reason = reasons.join('; ') || 'no dataset comes close to its mix of meta-features';
  return `This table is unlike anything in the corpus: ${reason}. Trust the measured results over the ranking.`;
}
