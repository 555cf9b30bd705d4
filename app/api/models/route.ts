import { bytesOf } from '@/lib/server/api/bodies';
import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.listModels, async ({ services, viewer }) =>
  json({ models: await services.models.listUploaded(viewer) }),
);

export const POST = route(operations.uploadModel, async ({ services, viewer, query, request }) => {
  const upload = { name: query.name, body: bytesOf(request) };
  return json({ id: await services.models.upload(viewer, upload, request.signal) }, 201);
});
