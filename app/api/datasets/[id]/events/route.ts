import { operations } from '@/lib/server/api/operations';
import { eventStream } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';
import { notFound } from '@/lib/server/refusal';

export const GET = route(operations.followDataset, async ({ services, viewer, params, query, request }) => {
  if (!(await services.reports.ofDataset(viewer, params.id, query.analysis))) notFound('dataset');
  return eventStream(services.reports.follow(viewer, params.id, query.analysis, request.signal));
});
