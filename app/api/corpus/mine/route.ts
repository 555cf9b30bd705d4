import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.getMyCorpus, async ({ services, viewer }) =>
  json(await services.myCorpus.read(viewer)),
);

export const PATCH = route(operations.chooseCorpus, async ({ services, viewer, body }) => {
  await services.myCorpus.choose(viewer, body.source);
  return json(await services.myCorpus.read(viewer));
});
