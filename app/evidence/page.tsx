import { FlaskConical } from 'lucide-react';
import type { Metadata } from 'next';
import { EvidenceRecord } from '@/components/evidence/record';
import { EVIDENCE_CHOICES, findStudy, viewOf } from '@/components/evidence/view';
import { readView, type SearchParams } from '@/components/ui/address';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { getEvidence } from '@/lib/corpus/evidence';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: 'Evidence' };

export default async function EvidencePage({ searchParams }: { searchParams: Promise<SearchParams> }) {
  const { studies } = getEvidence();
  const study = findStudy(studies, readView(EVIDENCE_CHOICES, await searchParams));
  return (
    <>
      <PageHeader title="How good are the recommendations?">
        “Held out” means that each corpus dataset was ranked by a model whose training, scaling and
        calibration saw nothing of that dataset or its relatives, just as with your table.
      </PageHeader>
      {study ? (
        <EvidenceRecord
          study={study}
          available={studies.map((other) => ({ ...viewOf(other), count: other.datasets }))}
        />
      ) : (
        <Card>
          <EmptyState icon={<FlaskConical />} title="This has not been studied">
            The corpus has no evidence for these algorithms on these datasets.
          </EmptyState>
        </Card>
      )}
    </>
  );
}
