import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.getProfiles, async ({ services, viewer, params }) =>
  json({ profiles: await services.reports.profiles(viewer, params.id) }),
);
