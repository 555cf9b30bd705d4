import { operations } from '@/lib/server/api/operations';
import { download } from '@/lib/server/api/responses';
import { route } from '@/lib/server/api/route';

export const GET = route(
  operations.downloadReport,
  async ({ services, viewer, params, query: { format } }) => {
    const { fileName, text } = await services.reports.download(viewer, params.id, format);
    return download(text, format === 'csv' ? 'text/csv' : 'application/json', fileName, `report.${format}`);
  },
);
