import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.addToCorpus, async ({ services, viewer, body }) => {
  await services.myCorpus.add(viewer, body.analyses);
  return json(await services.myCorpus.read(viewer), 202);
});
