import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.getExplanation, async ({ services, viewer, params, query, request }) =>
  json(await services.results.explanation(viewer, { ...params, ...query }, request.signal)),
);
