import { Download, LibraryBig } from 'lucide-react';
import type { Metadata } from 'next';
import { MY_CORPUS } from '@/components/corpus/addresses';
import { indexOf, placeOwn } from '@/components/corpus/entries';
import { CorpusExplorer } from '@/components/corpus/explorer';
import { buttonClass, ButtonLink } from '@/components/ui/button';
import { countOf, formatList } from '@/components/ui/format';
import { PageHeader } from '@/components/ui/page-header';
import { getCorpus, getOwnPoints } from '@/lib/server/pages';
import { CorpusFrame } from './frame';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: 'Corpus' };

export default async function CorpusPage() {
  const [corpus, own] = await Promise.all([getCorpus(), getOwnPoints()]);
  const index = indexOf(corpus);
  const yours = corpus.filter((dataset) => dataset.own).length;
  const kinds = [
    yours < corpus.length ? countOf(corpus.length - yours, 'public dataset') : [],
    yours > 0 ? `${countOf(yours, 'table')} of your own` : [],
  ].flat();
  const outright = new Set(index.entries.flatMap(({ winners }) => (winners.length === 1 ? winners : [])))
    .size;
  return (
    <CorpusFrame>
      <PageHeader
        title="The corpus"
        actions={
          <>
            <ButtonLink href="/corpus/mine">
              <LibraryBig /> Add your own
            </ButtonLink>
            <a href={`${MY_CORPUS}/table`} download className={buttonClass()}>
              <Download /> Download it all as CSV
            </a>
          </>
        }
      >
        Recommendations are learned from {formatList(kinds)}, each measured and run through{' '}
        {index.entries.some(({ relative }) => relative.includes(null)) && 'up to '}
        {index.algorithms.length} algorithms.{' '}
        {outright === index.algorithms.length
          ? 'Every one of the algorithms beats'
          : `${outright} of the algorithms beat`}{' '}
        all the others on at least one dataset.
      </PageHeader>
      <CorpusExplorer index={index} own={placeOwn(corpus, own)} />
      <p className="text-muted mt-6 text-xs">
        The public datasets’ titles, targets and families are model-labelled: a language model chose them, and
        no person has checked each. Each dataset’s page credits its source.
      </p>
    </CorpusFrame>
  );
}
