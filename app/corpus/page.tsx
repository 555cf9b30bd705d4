import { Download } from 'lucide-react';
import type { Metadata } from 'next';
import { indexOf, placeOwn } from '@/components/corpus/entries';
import { CorpusExplorer } from '@/components/corpus/explorer';
import { buttonClass } from '@/components/ui/button';
import { countOf } from '@/components/ui/format';
import { PageHeader } from '@/components/ui/page-header';
import { getCorpus, getOwnPoints } from '@/lib/server/pages';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: 'Corpus' };

export default async function CorpusPage() {
  const [corpus, own] = await Promise.all([getCorpus(), getOwnPoints()]);
  const index = indexOf(corpus);
  const outright = new Set(index.entries.flatMap(({ winners }) => (winners.length === 1 ? winners : [])))
    .size;
  return (
    <>
      <PageHeader
        title="The corpus"
        actions={
          <a href="/api/corpus" download className={buttonClass()}>
            <Download /> Download it all as CSV
          </a>
        }
      >
        Recommendations are learned from these {countOf(corpus.length, 'public dataset')}, each measured and
        run through {index.algorithms.length} algorithms.{' '}
        {outright === index.algorithms.length
          ? 'Every one of the algorithms beats'
          : `${outright} of the algorithms beat`}{' '}
        all the others on at least one dataset.
      </PageHeader>
      <CorpusExplorer index={index} own={placeOwn(corpus, own)} />
      <p className="text-muted mt-6 text-xs">
        Titles, targets and families are model-labelled. Each dataset’s page credits its source.
      </p>
    </>
  );
}
