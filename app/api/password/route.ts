import { operations } from '@/lib/server/api/operations';
import { noContent } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.changePassword, async ({ services, viewer, body, request }) =>
  noContent(await services.access().changePassword(viewer, body, request.headers)),
);
