import { redirect } from 'next/navigation';
import { describedOf } from '@/components/dataset/candidates';
import { PrintView } from '@/components/dataset/print-view';
import { spreadsOf } from '@/components/dataset/spreads';
import { getCorpus } from '@/lib/server/pages';
import { loadReport, type DatasetPageProps } from '../load';

export { generateMetadata } from '../load';
export const dynamic = 'force-dynamic';

export default async function ReportPage(props: DatasetPageProps) {
  const loaded = await loadReport(props);
  const report = describedOf(loaded) ?? redirect(`/datasets/${loaded.id}`);
  return <PrintView report={report} spreads={spreadsOf(await getCorpus())} />;
}
