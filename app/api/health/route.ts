import { ENGINE_VERSION } from '@/lib/analysis/version';
import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.getHealth, async ({ services }) => {
  await services.checkHealth();
  return json({ status: 'ready', version: ENGINE_VERSION });
});
