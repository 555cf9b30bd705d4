import { openApiDocument } from '@/lib/server/api/openapi';
import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.getOpenApi, async () => json(openApiDocument()));
