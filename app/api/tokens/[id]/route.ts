import { operations } from '@/lib/server/api/operations';
import { noContent } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const DELETE = route(operations.revokeToken, async ({ services, viewer, params }) => {
  await services.access().revokeToken(viewer, params.id);
  return noContent();
});
