import type { CorpusDataset } from '@/lib/recommend/types';

/** The first dataset of each family by id: a choice that no result can sway. */
export function oneForEachFamily(datasets: readonly CorpusDataset[]): CorpusDataset[] {
  const first = new Map<string, string>();
  for (const { family, id } of datasets) {
    if (id <= (first.get(family) ?? id)) first.set(family, id);
  }
  return datasets.filter(({ family, id }) => first.get(family) === id);
}
