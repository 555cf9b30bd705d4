import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.previewDataset, async ({ services, viewer, params, body, request }) =>
  json(await services.previews.ofDataset(viewer, params.id, body, request.signal)),
);
