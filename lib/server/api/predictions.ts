// The two predict routes: which form the rows come in, and which the answers go out in.
import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import type { Remarks } from '@/lib/model/predict';
import { checkWish, type Wish } from '@/lib/model/rule';
import type { Services } from '../services';
import type { ModelKey } from '../services/models';
import type { Viewer } from '../viewer';
import { bytesOf, jsonOf } from './bodies';
import { newRows } from './model-schemas';
import { validate } from './parameters';
import { download, json, streamed } from './responses';

/** Proxies refuse answers with longer headers. */
const LONGEST_HEADER = 3000;

/** The cut-off and as many notices as fit, warnings first, as JSON in ASCII. */
function remarksHeader({ rule, notices }: Remarks): string {
  const ordered = notices.toSorted((a, b) => Number(b.level === 'warning') - Number(a.level === 'warning'));
  const textOf = (shown: number) =>
    JSON.stringify({ rule, notices: ordered.slice(0, shown), moreNotices: notices.length - shown }).replace(
      /[^ -~]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  let shown = 0;
  while (shown < notices.length && textOf(shown + 1).length <= LONGEST_HEADER) shown++;
  return textOf(shown);
}

/** The CSV file with all its remarks. FormData would hold the whole file in memory. */
function bothParts(csv: Readable, remarks: Remarks): Response {
  const boundary = randomUUID();
  const part = (names: string, type: string) =>
    `--${boundary}\r\nContent-Disposition: form-data; ${names}\r\nContent-Type: ${type}\r\n\r\n`;
  async function* parts() {
    yield Buffer.from(`${part('name="remarks"', 'application/json')}${JSON.stringify(remarks)}\r\n`);
    yield Buffer.from(part('name="predictions"; filename="predictions.csv"', 'text/csv'));
    yield* csv;
    yield Buffer.from(`\r\n--${boundary}--\r\n`);
  }
  const body = Readable.from(parts()).on('close', () => csv.destroy());
  return streamed(body, `multipart/form-data; boundary=${boundary}`);
}

/** Next would gzip the answer, which takes longer than reading, predicting and writing its rows together. */
function uncompressed(response: Response): Response {
  response.headers.append('cache-control', 'no-transform');
  return response;
}

interface PredictCall {
  request: Request;
  services: Services;
  viewer: Viewer;
  query: Wish & { name: string; format?: 'csv' | 'json' | 'both' };
}

export async function predictResponse(
  { request, services, viewer, query }: PredictCall,
  key: ModelKey,
): Promise<Response> {
  const { name, threshold, recall, precision, missCost, falseAlarmCost } = query;
  const wish = { threshold, recall, precision, missCost, falseAlarmCost };
  checkWish(wish);
  const isJson = (header: string) => request.headers.get(header)?.startsWith('application/json');
  const body = isJson('content-type') ? await jsonOf(request) : undefined;
  const records = body !== undefined && validate(newRows, Array.isArray(body) ? { rows: body } : body).rows;
  const format = query.format ?? (records || isJson('accept') ? 'json' : 'csv');
  if (records && format === 'json')
    return json(await services.models.predictRecords(viewer, key, records, wish, request.signal));

  const rows = records ? { records } : { name, body: bytesOf(request) };
  const wanted = { wish, format: format === 'json' ? format : ('csv' as const) };
  const { stream, output } = await services.models.predictToFile(viewer, key, rows, wanted, request.signal);
  if (format === 'json') return uncompressed(streamed(stream, 'application/json'));
  if (format === 'both') return uncompressed(bothParts(stream, output));
  const response = download(Readable.toWeb(stream) as ReadableStream, 'text/csv', name, 'predictions.csv');
  response.headers.set('whichfit-remarks', remarksHeader(output));
  return uncompressed(response);
}
