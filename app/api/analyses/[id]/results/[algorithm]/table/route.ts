import { Readable } from 'node:stream';
import { bytesOf } from '@/lib/server/api/bodies';
import { operations } from '@/lib/server/api/operations';
import { download } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

// The table has its script's name, which is where the script looks for it.
export const GET = route(operations.downloadTable, async ({ services, viewer, params, query, request }) => {
  const { fileName, csv } = await services.results.cleaned(viewer, { ...params, ...query }, request.signal);
  return download(Readable.toWeb(csv) as ReadableStream, 'text/csv', fileName, `${params.algorithm}.csv`);
});

export const POST = route(operations.cleanRows, async ({ services, viewer, params, query, request }) => {
  const { name, tuned } = query;
  const rows = { name, body: bytesOf(request) };
  const { csv } = await services.results.cleaned(viewer, { ...params, tuned }, request.signal, rows);
  return download(Readable.toWeb(csv) as ReadableStream, 'text/csv', name, 'cleaned.csv');
});
