import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.listTokens, async ({ services, viewer }) =>
  json({ tokens: await services.access().listTokens(viewer) }),
);

export const POST = route(operations.createToken, async ({ services, viewer, body }) =>
  json(await services.access().createToken(viewer, body.name), 201),
);
