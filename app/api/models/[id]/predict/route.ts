import { operations } from '@/lib/server/api/operations';
import { predictResponse } from '@/lib/server/api/predictions';
import { route } from '@/lib/server/api/route';

export const POST = route(operations.predictWithModel, (call) => predictResponse(call, call.params));
