import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.startAnalysis, async ({ services, viewer, params, body }) =>
  json({ id: await services.analyses.start(viewer, params.id, body) }, 202),
);
