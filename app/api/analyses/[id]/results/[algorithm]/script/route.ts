import { operations } from '@/lib/server/api/operations';
import { download } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(operations.downloadScript, async ({ services, viewer, params, query }) => {
  const { fileName, text } = await services.results.script(viewer, { ...params, ...query });
  return download(text, 'text/x-python', fileName, `${params.algorithm}.py`);
});
