// The HTTP API, as the tests and scripts use it.
import { createRandom } from '@/lib/core/random';
import type { DatasetListItem, DatasetReport } from '@/lib/server/views';
import { waitFor } from './app';

/** Numeric columns x1, x2, ... and a `class` that depends on the first three, with noise. */
export function generatedCsv(rows: number, columns: number, seed = 1): string {
  const random = createRandom(seed, 'generated csv');
  const lines = [[...Array.from({ length: columns }, (_, index) => `x${index + 1}`), 'class'].join()];
  for (let row = 0; row < rows; row++) {
    const values = Array.from({ length: columns }, () => random.normal());
    const label = values[0] + values[1] * values[2] + random.normal() / 2 > 0 ? 'yes' : 'no';
    lines.push(`${values.map((value) => value.toFixed(3)).join()},${label}`);
  }
  return `${lines.join('\n')}\n`;
}

export function isOver({ status }: Pick<DatasetReport, 'status'>): boolean {
  return status === 'done' || status === 'failed' || status === 'cancelled';
}

export class Client {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
  ) {}

  send(method: string, path: string, body?: BodyInit): Promise<Response> {
    return fetch(this.url + path, { method, body, headers: this.headers });
  }

  /** A client with the session's cookie. */
  async signIn(email: string, password: string): Promise<Client> {
    const response = await this.send('POST', '/api/session', JSON.stringify({ email, password }));
    if (!response.ok) throw new Error(`Signing in: ${response.status} ${await response.text()}`);
    return new Client(this.url, { cookie: response.headers.getSetCookie()[0].split(';')[0] });
  }

  withToken(token: string): Client {
    return new Client(this.url, { authorization: `Bearer ${token}` });
  }

  /** Throws unless the answer is a success. */
  async json<T>(method: string, path: string, body?: BodyInit): Promise<T> {
    const response = await this.send(method, path, body);
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  async upload(file: BodyInit, query: Record<string, string> = {}): Promise<string> {
    return (await this.json<{ id: string }>('POST', `/api/datasets?${new URLSearchParams(query)}`, file)).id;
  }

  async list(): Promise<DatasetListItem[]> {
    return (await this.json<{ datasets: DatasetListItem[] }>('GET', '/api/datasets')).datasets;
  }

  report(id: string): Promise<DatasetReport> {
    return this.json('GET', `/api/datasets/${id}`);
  }

  until(
    id: string,
    condition: (report: DatasetReport) => unknown,
    timeoutMs?: number,
  ): Promise<DatasetReport> {
    const look = async () => {
      const report = await this.report(id);
      if (condition(report)) return report;
      if (isOver(report)) throw new Error(`The analysis is ${report.status}. ${report.error?.message ?? ''}`);
    };
    return waitFor(`dataset ${id}`, look, timeoutMs);
  }

  finished(id: string, timeoutMs?: number): Promise<DatasetReport> {
    return this.until(id, isOver, timeoutMs);
  }

  /** Uploads a file and waits for its analysis to end. */
  async analyse(file: BodyInit, query?: Record<string, string>): Promise<DatasetReport> {
    return this.finished(await this.upload(file, query));
  }

  async *events(id: string): AsyncGenerator<DatasetReport> {
    const { body } = await this.send('GET', `/api/datasets/${id}/events`);
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    try {
      for (let pending = '', part = await reader?.read(); part?.value; part = await reader?.read()) {
        const events = (pending + part.value).split('\n\n');
        pending = events.pop() ?? '';
        for (const event of events) if (event.startsWith('data: ')) yield JSON.parse(event.slice(6));
      }
    } finally {
      await reader?.cancel();
    }
  }
}
