import { metaDatasetCsv } from '@/components/corpus/meta-dataset';
import { operations } from '@/lib/server/api/operations';
import { download } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.downloadMyCorpus, async ({ services, viewer }) => {
  const { datasets, source } = await services.corpus.collection(viewer);
  const name = datasets.mine.length > 0 ? `corpus-${source}.csv` : 'corpus.csv';
  return download(metaDatasetCsv(datasets[source]), 'text/csv', 'whichfit', name);
});
