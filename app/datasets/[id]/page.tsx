import { DatasetView } from '@/components/dataset/dataset-view';
import { spreadsOf } from '@/components/dataset/spreads';
import { PreviewView } from '@/components/preview/preview-view';
import { SCRIPTED_ALGORITHMS } from '@/lib/analysis/script/models';
import { LEARNERS } from '@/lib/learners/registry';
import { getCorpus } from '@/lib/server/pages';
import { loadReport, queryValue, type DatasetPageProps } from './load';

export { generateMetadata } from './load';
export const dynamic = 'force-dynamic';

const TUNABLE = LEARNERS.filter(({ grid }) => grid).map(({ id }) => id);

export default async function DatasetPage(props: DatasetPageProps) {
  const report = await loadReport(props);
  if (report.status === 'stored') {
    const initialOptions = {
      ...report.options,
      target: (await queryValue(props, 'target')) ?? report.options.target,
    };
    return (
      <PreviewView
        key={report.id}
        id={report.id}
        name={report.name}
        initialOptions={initialOptions}
        analysisId={null}
      />
    );
  }
  return (
    <DatasetView
      key={report.analysisId}
      initial={report}
      spreads={spreadsOf(await getCorpus())}
      tunable={TUNABLE}
      scripted={SCRIPTED_ALGORITHMS}
    />
  );
}
