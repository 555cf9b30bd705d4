import { redirect } from 'next/navigation';
import { describedOf, resultOf } from '@/components/dataset/candidates';
import { PrintView } from '@/components/dataset/print/print-view';
import { spreadsOf } from '@/components/dataset/spreads';
import { getCorpus } from '@/lib/server/pages';
import { loadReport, type DatasetPageProps } from '../load';

export { generateMetadata } from '../load';
export const dynamic = 'force-dynamic';

export default async function ReportPage(props: DatasetPageProps) {
  const loaded = await loadReport(props);
  const report = describedOf(loaded);
  const best = report?.verdict && resultOf(report, report.verdict.best);
  if (!report?.verdict || !best)
    redirect(`/datasets/${loaded.id}${loaded.analysisId ? `?analysis=${loaded.analysisId}` : ''}`);
  return (
    <PrintView report={report} verdict={report.verdict} best={best} spreads={spreadsOf(await getCorpus())} />
  );
}
