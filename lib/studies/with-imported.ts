import { countOf } from '@/lib/core/wording';
import type { Metric } from '@/lib/evaluation/types';
import type { SharedGround } from '@/lib/recommend/coverage';
import { importedIn } from '@/lib/recommend/imported';
import { scoreKey } from '@/lib/recommend/performance';
import type { CorpusDataset } from '@/lib/recommend/types';
import { nameOf } from './algorithm-names';

/**
 * Stands imported algorithms beside ours, on the datasets that they have scores for. `choice` is `all`, `none` or an
 * id. One that would leave too little to study stays out, and `notes` says what each did to the selection.
 */
export function withImported(
  ground: SharedGround,
  choice: string,
  metric: Metric,
  isEnough: (datasets: CorpusDataset[]) => boolean,
): SharedGround & { notes: string[] } {
  let { algorithms, datasets } = ground;
  const notes: string[] = [];
  const scored = (id: string) =>
    datasets.filter(({ imported }) => imported?.[id]?.[scoreKey(metric)] != null);
  const wanted = importedIn(datasets).filter((id) => choice === 'all' || choice === id);
  for (const id of wanted.sort((a, b) => scored(b).length - scored(a).length)) {
    const left = scored(id);
    const has = `${nameOf(id)} has this score for ${left.length || 'none'} of ${countOf(datasets.length, 'dataset')}`;
    if (!isEnough(left)) {
      notes.push(`${has}, which is too few, so it is left out.`);
      continue;
    }
    if (left.length < datasets.length) notes.push(`${has}, so every algorithm is judged on those alone.`);
    [algorithms, datasets] = [[...algorithms, id], left];
  }
  return { algorithms, datasets, notes };
}
