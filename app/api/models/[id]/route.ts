import { operations } from '@/lib/server/api/operations';
import { json, noContent } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.getModel, async ({ services, viewer, params, request }) =>
  json(await services.models.describe(viewer, params, request.signal)),
);

export const PATCH = route(operations.setCutOff, async ({ services, viewer, params, body }) =>
  json(await services.models.setCutOff(viewer, params.id, body)),
);

export const DELETE = route(operations.deleteModel, async ({ services, viewer, params }) => {
  await services.models.remove(viewer, params.id);
  return noContent();
});
