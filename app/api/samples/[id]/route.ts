import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.addSample, async ({ services, viewer, params }) =>
  json({ id: await services.datasets.addSample(viewer, params.id) }, 202),
);
