import { operations } from '@/lib/server/api/operations';
import { json, noContent } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';
import { notFound } from '@/lib/server/refusal';

export const GET = route(operations.getDataset, async ({ services, viewer, params, query }) =>
  json((await services.reports.ofDataset(viewer, params.id, query.analysis)) ?? notFound('dataset')),
);

export const PATCH = route(operations.renameDataset, async ({ services, viewer, params, body }) => {
  await services.datasets.rename(viewer, params.id, body.name);
  return json((await services.reports.ofDataset(viewer, params.id)) ?? notFound('dataset'));
});

export const DELETE = route(operations.deleteDataset, async ({ services, viewer, params }) => {
  await services.datasets.remove(viewer, params.id);
  return noContent();
});
