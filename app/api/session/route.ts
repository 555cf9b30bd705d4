import { operations } from '@/lib/server/api/operations';
import { noContent } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.signIn, async ({ services, body, request }) =>
  noContent(await services.access().signIn(body, request.headers)),
);

export const DELETE = route(operations.signOut, async ({ services, request }) =>
  noContent(await services.access().signOut(request.headers)),
);
