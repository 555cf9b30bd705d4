import { bytesOf } from '@/lib/server/api/bodies';
import { operations } from '@/lib/server/api/operations';
import { json } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.listDatasets, async ({ services, viewer }) =>
  json({ datasets: await services.reports.list(viewer) }),
);

export const POST = route(operations.uploadDataset, async ({ services, viewer, request, query }) => {
  const { name, start, ...options } = query;
  const id = await services.datasets.add(
    viewer,
    { name, body: bytesOf(request) },
    start ? options : undefined,
  );
  return json({ id }, 202);
});
