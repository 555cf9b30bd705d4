import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.getResultModel, async ({ services, viewer, params, query, request }) =>
  json(await services.models.describe(viewer, { ...params, ...query }, request.signal)),
);
