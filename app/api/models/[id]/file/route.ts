import { Readable } from 'node:stream';
import { operations } from '@/lib/server/api/operations';
import { download } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.downloadModel, async ({ services, viewer, params, request }) => {
  const { model, stream } = await services.models.download(viewer, params.id, request.signal);
  const body = Readable.toWeb(stream) as ReadableStream;
  return download(
    body,
    'application/octet-stream',
    model.table.name,
    `${model.algorithm.replace(/[^\w-]/g, '')}.model`,
  );
});
