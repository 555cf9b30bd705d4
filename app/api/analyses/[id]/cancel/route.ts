import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.cancelAnalysis, async ({ services, viewer, params: { id } }) => {
  await services.analyses.cancel(viewer, id);
  return json({ id }, 202);
});
