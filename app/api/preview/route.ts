import { bytesOf } from '@/lib/server/api/bodies';
import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(
  operations.previewUpload,
  async ({ services, request, query: { name, ...options } }) =>
    json(await services.previews.ofUpload({ name, body: bytesOf(request) }, options)),
);
