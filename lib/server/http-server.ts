import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { Logger } from 'pino';
import { InputError } from '@/lib/core/errors';
import type { Guard } from './guards';
import { errorBody, Refusal } from './refusal';
import type { Settings } from './settings';

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const STALLED_UPLOAD_MS = 120_000;
const LISTEN_PROBLEMS = new Map([
  ['EADDRINUSE', 'is already in use. Stop the program that has it, or choose another with --port'],
  ['EACCES', 'needs more privileges than WhichFit has. Choose one above 1023 with --port'],
]);

function refuse(response: ServerResponse, refusal: Refusal): void {
  response.writeHead(refusal.status, { 'content-type': 'application/json', connection: 'close' });
  response.end(JSON.stringify(errorBody(refusal)));
}

/** Takes the port at once, so that a busy one is reported before anything is opened, and answers 503 until `open`. */
export class HttpServer {
  private app?: { handle: Handler; guards: Guard[]; log: Logger };
  // A large upload on a slow line may take an hour. Only one that stalls is ended.
  readonly server: Server = createServer(
    { requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 65_000 },
    (request, response) => this.answer(request, response),
  );

  /** Returns the address to open in a browser. */
  async listen({ host, port }: Settings): Promise<string> {
    try {
      await once(this.server.listen(port, host), 'listening');
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      const problem = LISTEN_PROBLEMS.get(code);
      if (problem) throw new InputError('port-unavailable', `Port ${port} ${problem}.`);
      throw new InputError(
        'host-unavailable',
        `Cannot listen on ${host} (${code}). Give an address of this machine.`,
      );
    }
    return `http://${isIPv6(host) ? `[${host}]` : host}:${this.port}`;
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  open(handle: Handler, guards: Guard[], log: Logger): void {
    this.app = { handle, guards, log };
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    if (!this.app)
      return refuse(response, new Refusal(503, 'starting', 'WhichFit is starting. Try again in a moment.'));
    const { handle, guards, log } = this.app;
    const startedAt = performance.now();
    response.once('close', () => {
      // The query is left out: it holds file and column names.
      const entry = { method: request.method, path: request.url?.split('?')[0], status: response.statusCode };
      log[entry.status >= 500 ? 'error' : 'debug'](
        { ...entry, ms: Math.round(performance.now() - startedAt) },
        'request',
      );
    });
    response.setTimeout(STALLED_UPLOAD_MS, () => request.complete || request.destroy());
    const guardAndHandle = async () => {
      for (const guard of guards) {
        const refusal = await guard(request, response);
        if (refusal) return refuse(response, refusal);
      }
      await handle(request, response);
    };
    guardAndHandle().catch((err) => {
      log.error({ err }, 'request failed');
      response.destroy();
    });
  }
}
