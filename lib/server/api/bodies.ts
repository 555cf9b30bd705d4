import { LIMITS } from '@/lib/read/limits';
import { Refusal } from '../refusal';

/** Enough to set the type of every column of the widest table. */
const MAX_JSON_BYTES = 8 << 20;

function interrupted(): Refusal {
  return new Refusal(
    400,
    'upload-interrupted',
    'The upload was cut short, and nothing was kept. Send it again.',
  );
}

/** A request's bytes, failing if they pass the limit or stop before their announced length. */
export async function* bytesOf(request: Request, limit: number = LIMITS.bytes): AsyncGenerator<Uint8Array> {
  const tooLarge = new Refusal(
    413,
    'too-large',
    `The upload is more than the limit of ${limit / 2 ** 20} MB. Use a sample of its rows.`,
  );
  const announced = Number(request.headers.get('content-length') ?? 0);
  if (announced > limit) throw tooLarge;
  if (request.headers.get('content-type')?.startsWith('multipart/')) {
    throw new Refusal(
      415,
      'form-upload',
      'Send the file itself as the body, not a form: curl --data-binary @FILE.',
    );
  }
  const reader = request.body?.getReader();
  let received = 0;
  try {
    while (reader) {
      const { done, value } = await reader.read().catch(() => Promise.reject(interrupted()));
      if (done) break;
      received += value.length;
      if (received > limit) throw tooLarge;
      yield value;
    }
  } finally {
    reader?.releaseLock();
  }
  if (received < announced) throw interrupted();
}

/** An empty body is an empty object. */
export async function jsonOf(request: Request): Promise<unknown> {
  const parts: Uint8Array[] = [];
  for await (const part of bytesOf(request, MAX_JSON_BYTES)) parts.push(part);
  try {
    return JSON.parse(Buffer.concat(parts).toString().trim() || '{}');
  } catch {
    throw new Refusal(400, 'bad-request', 'The body is not valid JSON.');
  }
}

/** Browsers read no answer until they have sent everything, so a refused upload is heard out first. */
export async function discardRest(request: Request): Promise<void> {
  try {
    for await (const part of bytesOf(request)) void part;
  } catch {
    // The answer is already decided.
  }
}
