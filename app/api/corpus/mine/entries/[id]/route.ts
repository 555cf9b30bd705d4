import { operations } from '@/lib/server/api/operations';
import { noContent } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const DELETE = route(operations.removeFromCorpus, async ({ services, viewer, params }) => {
  await services.myCorpus.remove(viewer, params.id);
  return noContent();
});
