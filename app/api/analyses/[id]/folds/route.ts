import { Readable } from 'node:stream';
import { operations } from '@/lib/server/api/operations';
import { download } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.downloadFolds, async ({ services, viewer, params }) => {
  const { fileName, csv } = await services.myCorpus.folds(viewer, params.id);
  return download(Readable.toWeb(csv) as ReadableStream, 'text/csv', fileName, 'folds.csv');
});
