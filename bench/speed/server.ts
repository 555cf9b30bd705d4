// A real `whichfit serve` with a database of its own, used over HTTP.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openAsBlob } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { setTimeout as pause } from 'node:timers/promises';
import type { DatasetReport } from '@/lib/server/views';
import type { TableFile } from '../support/reference';
import { COMMAND } from './processes';

const START_SECONDS = 120;

export interface Server {
  process: ChildProcess;
  url: string;
  /** Throws unless the answer is a success. */
  request(path: string, init?: RequestInit): Promise<Response>;
}

/** When each stage of an analysis was reached, in seconds from the start of the upload. */
export interface Journey {
  id: string;
  uploaded: number;
  recommended: number;
  /** These two are NaN where the analysis was not followed to its end. */
  measured: number;
  finished: number;
  report: DatasetReport;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function withServer<Result>(
  folder: string,
  work: (server: Server) => Promise<Result>,
): Promise<Result> {
  const port = await freePort();
  const args = [COMMAND, 'serve', '--port', String(port), '--data-dir', mkdtempSync(join(folder, 'data-'))];
  const child = spawn(process.execPath, args, {
    env: { ...process.env, DATABASE_URL: undefined, WHICHFIT_LOG_LEVEL: 'warn' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const url = `http://127.0.0.1:${port}`;
  const ended = once(child, 'exit');
  const request: Server['request'] = async (path, init) => {
    const response = await fetch(url + path, init);
    if (!response.ok)
      throw new Error(`${path} answered ${response.status}: ${(await response.text()).slice(0, 300)}`);
    return response;
  };
  try {
    const deadline = Date.now() + 1000 * START_SECONDS;
    while (!(await request('/api/health').catch(() => null))) {
      if (child.exitCode !== null || Date.now() > deadline) throw new Error('The server did not start.');
      await pause(200);
    }
    return await work({ process: child, url, request });
  } finally {
    child.kill();
    await ended;
  }
}

export async function timeRequest(server: Server, path: string, init?: RequestInit): Promise<number> {
  const start = performance.now();
  await (await server.request(path, init)).arrayBuffer();
  return (performance.now() - start) / 1000;
}

/** Uploads a table and follows its events, as the results page does. */
export async function analyse(
  server: Server,
  table: TableFile,
  until: 'recommended' | 'finished',
  query = '',
): Promise<Journey> {
  const body = await openAsBlob(table.file);
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  const upload = await server.request(`/api/datasets?name=${table.id}.csv&target=${table.target}${query}`, {
    method: 'POST',
    body,
  });
  const { id } = await upload.json();
  const uploaded = elapsed();
  const events = Readable.fromWeb(
    (await server.request(`/api/datasets/${id}/events`)).body as ReadableStream,
  );
  let [recommended, measured] = [NaN, NaN];
  try {
    for await (const line of createInterface({ input: events })) {
      if (!line.startsWith('data:')) continue;
      const report: DatasetReport = JSON.parse(line.slice('data:'.length));
      if (report.error) throw new Error(`The analysis failed: ${report.error.message}`);
      if (report.recommendation) recommended ||= elapsed();
      if (report.verdict) measured ||= elapsed();
      const journey = { id, uploaded, recommended, measured, finished: NaN, report };
      if (report.status === 'done') return { ...journey, finished: elapsed() };
      if (recommended && until === 'recommended') return journey;
    }
  } finally {
    events.destroy();
  }
  throw new Error('The events ended before the analysis did.');
}
