import { memoByIdentity } from '@/lib/core/memo';

import type { CorpusDataset } from '@/lib/recommend/types';

/** For each measure, its values at even steps through the corpus, from the least to the greatest: all that a page needs of its distribution. */
export type Spreads = Record<string, number[]>;

const STEPS = 100;

export function shorten(value: number): number {
  return Number(value.toPrecision(4));
}

export const spreadsOf = memoByIdentity((corpus: readonly CorpusDataset[]): Spreads => {
  const entries = Object.keys(corpus[0]?.metaFeatures ?? {}).map((id) => {
    const sorted = Float64Array.from(corpus.flatMap(({ metaFeatures }) => metaFeatures[id] ?? [])).sort();
    const length = sorted.length > 0 ? STEPS : 0;
    return [
      id,
      Array.from({ length }, (_, step) =>
        shorten(sorted[Math.round(((sorted.length - 1) * step) / (STEPS - 1))]),
      ),
    ];
  });
  return Object.fromEntries(entries);
});
