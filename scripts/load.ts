// Usage: npm run load -- [--seconds 60] [--uploaders 20] [--readers 50] [--pause 2]
// Starts the built app on loopback and a temporary folder (or a temporary database at DATABASE_URL), and keeps it busy.
// Fails on any error, or when the pages' 95th percentile passes 500 ms.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { messageOf } from '@/lib/core/errors';
import { createRandom } from '@/lib/core/random';
import { quantile } from '@/lib/core/statistics';
import { loadShippedCorpus } from '@/lib/corpus/shipped';
import { startApp } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { temporaryPlace } from '@/test/place';

const TARGET_MS = 500;
const text = { type: 'string' } as const;
const upTo = (max: number, usual: number) => z.coerce.number().min(0).max(max).default(usual);
const { seconds, uploaders, readers, pause } = z
  .object({ seconds: upTo(600, 60), uploaders: upTo(100, 20), readers: upTo(200, 50), pause: upTo(60, 2) })
  .parse(parseArgs({ options: { seconds: text, uploaders: text, readers: text, pause: text } }).values);

const place = await temporaryPlace();
const app = await startApp(place);
const api = new Client(app.url);
const table = generatedCsv(1000, 20);
const { id } = await api.analyse(table);
const pages = [
  '/',
  `/datasets/${id}`,
  '/corpus',
  `/corpus/${loadShippedCorpus().datasets[0].id}`,
  '/algorithms',
  '/evidence',
  '/regression',
];
const times = new Map<string, number[]>(pages.map((page) => [page, []]));
const errors: string[] = [];
let analyses = 0;

async function read(page: string): Promise<number> {
  const startedAt = performance.now();
  const response = await api.send('GET', page);
  await response.arrayBuffer();
  assert(response.ok, `${page}: ${response.status}`);
  return performance.now() - startedAt;
}

/** Uploads a table, follows its progress to the end as the page does, and deletes it. */
async function upload(): Promise<void> {
  const uploaded = await api.upload(table);
  let status;
  for await (const report of api.events(uploaded)) status = report.status;
  assert.equal(status, 'done');
  assert((await api.send('DELETE', `/api/datasets/${uploaded}`)).ok);
  analyses++;
}

const random = createRandom(1, 'load');

/** Opens a page, then reads it for `pause` seconds on average. */
async function browse(): Promise<void> {
  await sleep(2000 * pause * random.fraction());
  const page = pages[random.below(pages.length)];
  times.get(page)?.push(await read(page));
}

function summarise(name: string, values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const [median, p95] = [0.5, 0.95].map((share) => Math.round(quantile(sorted, share)));
  console.log(
    `${name.slice(0, 20).padEnd(20)} ${String(values.length).padStart(6)} reads, median ${median} ms, p95 ${p95} ms`,
  );
  return p95;
}

try {
  for (const page of pages) await read(page);
  const end = Date.now() + seconds * 1000;
  const repeat = async (action: () => Promise<void>) => {
    while (Date.now() < end && errors.length < 100)
      await action().catch((error) => errors.push(messageOf(error)));
  };
  const crowd = (length: number, action: () => Promise<void>) => Array.from({ length }, () => repeat(action));
  await Promise.all([...crowd(uploaders, upload), ...crowd(readers, browse)]);
} finally {
  await app.stop();
  await place.remove();
}

for (const [page, values] of times) summarise(page, values);
const p95 = summarise('All pages', [...times.values()].flat());
console.log(`${analyses} analyses, ${errors.length} errors`, ...new Set(errors));
if (errors.length > 0 || p95 > TARGET_MS) process.exitCode = 1;
