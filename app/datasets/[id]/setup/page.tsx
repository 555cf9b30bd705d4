import { PreviewView } from '@/components/preview/preview-view';
import { loadReport, type DatasetPageProps } from '../load';

export { generateMetadata } from '../load';
export const dynamic = 'force-dynamic';

export default async function SetupPage(props: DatasetPageProps) {
  const { id, name, options, analysisId } = await loadReport(props);
  return (
    <PreviewView key={analysisId} id={id} name={name} initialOptions={options} analysisId={analysisId} />
  );
}
