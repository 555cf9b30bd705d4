import type { Metadata } from 'next';
import { comparisonOf } from '@/components/algorithms/data';
import { AlgorithmsOverview } from '@/components/algorithms/overview';
import { COMPARISON_CHOICES } from '@/components/algorithms/view';
import { readView, type SearchParams } from '@/components/ui/address';
import { getCorpus } from '@/lib/server/pages';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: 'Algorithms' };

export default async function AlgorithmsPage({ searchParams }: { searchParams: Promise<SearchParams> }) {
  const [params, corpus] = await Promise.all([searchParams, getCorpus()]);
  return <AlgorithmsOverview {...comparisonOf(corpus, readView(COMPARISON_CHOICES, params))} />;
}
