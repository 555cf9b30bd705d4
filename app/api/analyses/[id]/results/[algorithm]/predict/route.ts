import { operations } from '@/lib/server/api/operations';
import { predictResponse } from '@/lib/server/api/predictions';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.predict, (call) =>
  predictResponse(call, { ...call.params, tuned: call.query.tuned }),
);
