import { LRUCache } from 'lru-cache';
import { memoByIdentity } from '@/lib/core/memo';
import type { CorpusDataset } from '@/lib/recommend/types';

type Corpus = readonly CorpusDataset[];

/** Remembers the latest views of what is derived from a corpus, for as long as that corpus is in use. */
export function cachedByView<View, Value extends object>(derive: (corpus: Corpus, view: View) => Value) {
  const cacheOf = memoByIdentity<Corpus, LRUCache<string, Value>>(() => new LRUCache({ max: 64 }));
  return (corpus: Corpus, view: View): Value => {
    const [cache, key] = [cacheOf(corpus), JSON.stringify(view)];
    const value = cache.get(key) ?? derive(corpus, view);
    cache.set(key, value);
    return value;
  };
}

/** For values that are only drawn or shown: their other digits would treble the page's size. */
export function shorten(value: number, digits = 5): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(digits));
}
