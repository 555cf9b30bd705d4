import type { Metadata } from 'next';
import { OwnEntries } from '@/components/corpus/mine/entries';
import { Imports } from '@/components/corpus/mine/imports';
import { CorpusPageHeader } from '@/components/corpus/way-back';
import { getCollection, getMyCorpus, listDatasets } from '@/lib/server/pages';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: 'My corpus' };

export default async function MyCorpusPage() {
  const [mine, { shipped }, datasets] = await Promise.all([getMyCorpus(), getCollection(), listDatasets()]);
  const addable = datasets.flatMap(({ name, latest }) =>
    latest?.status === 'done' ? { id: latest.id, name, target: latest.target } : [],
  );
  return (
    <>
      <CorpusPageHeader title="My corpus">
        Teach WhichFit your kind of table. Those that you add count in your recommendations, map, comparison,
        regression and evidence. Nobody else sees them, or is influenced by them.
      </CorpusPageHeader>
      <div className="space-y-6">
        <OwnEntries initial={mine} addable={addable} />
        <Imports initial={mine} shipped={shipped.datasets.map(({ id, title }) => ({ id, title }))} />
      </div>
    </>
  );
}
