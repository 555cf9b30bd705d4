import type { ReactNode } from 'react';
import { ViewName } from '@/components/charts/view-name';
import { SourceSwitch } from '@/components/corpus/source-switch';
import { getCollection } from '@/lib/server/pages';

/** Around each page that shows the corpus. Whoever has tables of their own in it can choose whose datasets count. */
export async function CorpusFrame({ children }: { children: ReactNode }) {
  const { source, datasets } = await getCollection();
  const counts = { shipped: datasets.shipped.length, mine: datasets.mine.length };
  return (
    <ViewName view={{ corpus: counts.mine > 0 ? source : '' }}>
      {counts.mine > 0 && <SourceSwitch source={source} counts={counts} />}
      {children}
    </ViewName>
  );
}
