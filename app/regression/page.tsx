import type { Metadata } from 'next';
import { observeOwn, regressionOf } from '@/components/regression/data';
import { RegressionExplorer } from '@/components/regression/explorer';
import { SCALE_CHOICES } from '@/components/regression/view';
import { readView, type SearchParams } from '@/components/ui/address';
import { PageHeader } from '@/components/ui/page-header';
import { ALGORITHMS } from '@/lib/learners/registry';
import { MEASURES } from '@/lib/measures/registry';
import { importedIn } from '@/lib/recommend/imported';
import { STUDY_CHOICES } from '@/lib/studies/regression/view';
import { getCorpus, getOwnPoints } from '@/lib/server/pages';
import { CorpusFrame } from '../corpus/frame';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: 'Regression' };

const FEATURES = ['', ...MEASURES.map(({ id }) => id)];

export default async function RegressionPage({ searchParams }: { searchParams: Promise<SearchParams> }) {
  const [params, corpus, own] = await Promise.all([searchParams, getCorpus(), getOwnPoints()]);
  const imported = importedIn(corpus);
  const view = readView({ ...STUDY_CHOICES, imported: ['all', 'none', ...imported] }, params);
  const algorithm = ['', ...ALGORITHMS.map(({ id }) => id), ...imported];
  const regression = regressionOf(corpus, view);
  return (
    <CorpusFrame>
      <PageHeader title="What makes a table easy to learn?">
        Uddin and Lu’s (2024) regression of each algorithm’s accuracy on a table’s meta-features, repeated on
        this corpus. It shows what goes together, not what causes what.
      </PageHeader>
      <RegressionExplorer
        view={{ ...view, ...readView({ ...SCALE_CHOICES, feature: FEATURES, algorithm }, params) }}
        regression={regression}
        imported={imported}
        own={'study' in regression ? observeOwn(own, regression.study) : []}
      />
    </CorpusFrame>
  );
}
