import { errorResponse } from '@/lib/server/api/responses';
import { Refusal } from '@/lib/server/refusal';

function refuse() {
  return errorResponse(
    new Refusal(404, 'not-found', 'There is no such route. /api/openapi.json lists them.'),
  );
}

export { refuse as DELETE, refuse as GET, refuse as PATCH, refuse as POST, refuse as PUT };
