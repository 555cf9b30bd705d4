import type { Metadata } from 'next';
import { Evidence } from '@/components/evidence/evidence-page';
import { designsOf, EVIDENCE_CHOICES, possibleView } from '@/components/evidence/view';
import { readView, type SearchParams } from '@/components/ui/address';
import { PageHeader } from '@/components/ui/page-header';
import { getCorpus, getStudied } from '@/lib/server/pages';
import { populationOf } from '@/lib/studies/ground';
import { CorpusFrame } from '../corpus/frame';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: 'Evidence' };

export default async function EvidencePage({ searchParams }: { searchParams: Promise<SearchParams> }) {
  const [params, corpus] = await Promise.all([searchParams, getCorpus()]);
  const populations = { all: corpus.length, classic: populationOf(corpus, 'classic').length };
  const view = possibleView(readView(EVIDENCE_CHOICES, params), populations);
  const designs = designsOf(view);
  const [study, replication] = await Promise.all([
    getStudied('studies', designs.study),
    getStudied('replications', designs.replication),
  ]);
  return (
    <CorpusFrame>
      <PageHeader title="How good are the recommendations?">
        “Held out” means that each corpus dataset was ranked by a model whose training, scaling and
        calibration saw nothing of that dataset or its relatives, just as with your table.
      </PageHeader>
      <Evidence view={view} populations={populations} study={study} replication={replication} />
    </CorpusFrame>
  );
}
