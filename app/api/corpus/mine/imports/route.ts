import { bytesOf } from '@/lib/server/api/bodies';
import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

const MOST_BYTES = 4 << 20;

export const POST = route(operations.importScores, async ({ services, viewer, request, query: { name } }) => {
  await services.myCorpus.importScores(viewer, { name, body: bytesOf(request, MOST_BYTES) });
  return json(await services.myCorpus.read(viewer));
});
