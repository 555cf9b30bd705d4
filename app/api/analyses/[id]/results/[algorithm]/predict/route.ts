import { Readable } from 'node:stream';
import { bytesOf } from '@/lib/server/api/bodies';
import { operations } from '@/lib/server/api/operations';
import { download } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.predict, async ({ services, viewer, params, query, request }) => {
  const { name, threshold, tuned } = query;
  const rows = { name, threshold, body: bytesOf(request) };
  const csv = await services.results.predict(viewer, { ...params, tuned }, rows, request.signal);
  return download(Readable.toWeb(csv) as ReadableStream, 'text/csv', name, 'predictions.csv');
});
