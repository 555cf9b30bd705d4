import { Readable } from 'node:stream';
import contentDisposition from 'content-disposition';
import { errorBody, type Refusal } from '../refusal';
import { services } from '../services/provider';

const PRIVATE = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };
const RETRY_AFTER_SECONDS = '5';

export function json(body: unknown, status = 200): Response {
  return Response.json(body, { status, headers: PRIVATE });
}

export function streamed(body: Readable, type: string): Response {
  return new Response(Readable.toWeb(body) as ReadableStream, {
    headers: { ...PRIVATE, 'content-type': type },
  });
}

export function noContent(cookies: string[] = []): Response {
  const headers = new Headers(PRIVATE);
  for (const cookie of cookies) headers.append('set-cookie', cookie);
  return new Response(null, { status: 204, headers });
}

/** `loans.csv.gz` and `report.json` give `loans-report.json`. */
export function download(body: BodyInit, type: string, sourceName: string, suffix: string): Response {
  const stem = sourceName.replace(/(\.[a-z]{1,7})?(\.gz)?$/i, '').replace(/[\p{C}/\\]/gu, '_');
  const name = `${[...stem].slice(0, 100).join('') || 'table'}-${suffix}`;
  const headers = {
    ...PRIVATE,
    'content-type': type === 'application/octet-stream' ? type : `${type}; charset=utf-8`,
    'content-disposition': contentDisposition(name),
  };
  return new Response(body, { headers });
}

/** Server-sent events. A null is sent as a comment, which keeps proxies from closing a quiet stream. */
export function eventStream(events: AsyncGenerator<string | null>): Response {
  const stream = new ReadableStream<string>({
    async pull(controller) {
      // After an error the stream just ends, and the client connects again.
      const next = await events.next().catch(() => ({ done: true, value: null }));
      if (next.done) controller.close();
      else controller.enqueue(next.value === null ? ':\n\n' : `data: ${next.value}\n\n`);
    },
    cancel: async () => void (await events.return(null)),
  });
  const headers = {
    ...PRIVATE,
    'content-type': 'text/event-stream',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
  };
  return new Response(stream.pipeThrough(new TextEncoderStream()), { headers });
}

type Described = Pick<Refusal, 'status' | 'code' | 'message'> & { options?: string[] };

/** Errors are told apart by name: the launcher's bundle and Next's each have their own classes. */
function describe(error: unknown): Described {
  const { name, status, code, message } = (error ?? {}) as Refusal | (Error & Described);
  if (name === 'Refusal') return { status, code, message };
  if (name === 'InputError') return { status: 400, code, message, options: (error as Described).options };
  if (name === 'ProcessLost') return { status: 422, code: 'out-of-memory', message };
  if (name === 'TimedOut') return { status: 422, code: 'timed-out', message };
  services().log.error({ err: error }, 'request failed');
  const outage = services().outageOf(error);
  if (outage) return { status: outage.code === 'disk-full' ? 507 : 503, ...outage };
  return {
    status: 500,
    code: 'internal',
    message: "WhichFit failed unexpectedly. The server's log says where.",
  };
}

export function errorResponse(error: unknown): Response {
  const described = describe(error);
  const response = json(errorBody(described), described.status);
  if (described.status === 401) response.headers.set('www-authenticate', 'Bearer');
  if ([429, 503].includes(described.status))
    response.headers.set('retry-after', described.code === 'too-many-attempts' ? '60' : RETRY_AFTER_SECONDS);
  return response;
}
