import { metaDatasetCsv } from '@/components/corpus/meta-dataset';
import { memoByIdentity } from '@/lib/core/memo';
import { operations } from '@/lib/server/api/operations';
import { download } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

const csvOf = memoByIdentity(metaDatasetCsv);

export const GET = route(operations.downloadCorpus, async ({ services }) =>
  download(csvOf(await services.corpus.shipped()), 'text/csv', 'whichfit', 'corpus.csv'),
);
