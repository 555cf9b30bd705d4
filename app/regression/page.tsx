import type { Metadata } from 'next';
import { observeOwn, regressionOf } from '@/components/regression/data';
import { RegressionExplorer } from '@/components/regression/explorer';
import { SCALE_CHOICES } from '@/components/regression/view';
import { readView, type SearchParams } from '@/components/ui/address';
import { PageHeader } from '@/components/ui/page-header';
import { ALGORITHMS } from '@/lib/learners/registry';
import { MEASURES } from '@/lib/measures/registry';
import { STUDY_CHOICES } from '@/lib/studies/regression/view';
import { getCorpus, getOwnPoints } from '@/lib/server/pages';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: 'Regression' };

const DISPLAY_CHOICES = {
  ...SCALE_CHOICES,
  feature: ['', ...MEASURES.map(({ id }) => id)],
  algorithm: ['', ...ALGORITHMS.map(({ id }) => id)],
};

export default async function RegressionPage({ searchParams }: { searchParams: Promise<SearchParams> }) {
  const [params, corpus, own] = await Promise.all([searchParams, getCorpus(), getOwnPoints()]);
  const view = readView(STUDY_CHOICES, params);
  const regression = regressionOf(corpus, view);
  return (
    <>
      <PageHeader title="What makes a table easy to learn?">
        Uddin and Lu’s (2024) regression of each algorithm’s accuracy on a table’s meta-features, repeated on
        this corpus. It shows what goes together, not what causes what.
      </PageHeader>
      <RegressionExplorer
        view={{ ...view, ...readView(DISPLAY_CHOICES, params) }}
        regression={regression}
        own={'study' in regression ? observeOwn(own, regression.study) : []}
      />
    </>
  );
}
