import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.tuneAnalysis, async ({ services, viewer, params: { id } }) => {
  await services.analyses.tune(viewer, id);
  return json({ id }, 202);
});
