import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.getDiagnostics, async ({ services, viewer, params, query }) =>
  json(await services.results.diagnostics(viewer, { ...params, ...query })),
);
