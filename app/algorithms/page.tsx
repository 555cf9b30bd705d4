import type { Metadata } from 'next';
import { comparisonOf } from '@/components/algorithms/data';
import { AlgorithmsOverview } from '@/components/algorithms/overview';
import { COMPARISON_CHOICES } from '@/components/algorithms/view';
import { readView, type SearchParams } from '@/components/ui/address';
import { importedIn } from '@/lib/recommend/imported';
import { getCorpus } from '@/lib/server/pages';
import { CorpusFrame } from '../corpus/frame';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: 'Algorithms' };

export default async function AlgorithmsPage({ searchParams }: { searchParams: Promise<SearchParams> }) {
  const [params, corpus] = await Promise.all([searchParams, getCorpus()]);
  const imported = importedIn(corpus);
  const view = readView({ ...COMPARISON_CHOICES, imported: ['all', 'none', ...imported] }, params);
  return (
    <CorpusFrame>
      <AlgorithmsOverview view={view} compared={comparisonOf(corpus, view)} imported={imported} />
    </CorpusFrame>
  );
}
