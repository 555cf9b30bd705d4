// What people wait for at each stage of the journey, through each interface, by the clock. It has no targets.
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { findBrowser } from '@/e2e/support/browser';
import type { MyCorpus } from '@/lib/server/corpus-views';
import { markdownTable } from '../support/markdown';
import type { TableFile } from '../support/reference';
import { generateReviews, generateVisits } from './feature-tables';
import { withWarmServer } from './journeys';
import { timeCommand } from './processes';
import { formatSeconds, inTurn, type Run, type Section } from './report';
import { analyse, timeRequest, type Server } from './server';

const STAGES = ['Read and checked', 'All results', 'The blend saved', 'Added to a corpus'];
const PATIENCE_MS = 5 * 60_000;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Each command starts from the file, so saving includes all the results. */
function inTerminal({ folder }: Run, { id, file, target }: TableFile): Promise<number[]> {
  const commands = [
    ['describe', file],
    ['benchmark', file],
    ['train', file, '--algorithm', 'blend', '--out', join(folder, `${id}.model`)],
    ['corpus', 'add', file, '--folder', join(folder, `${id}-corpus`)],
  ];
  return inTurn(
    commands,
    async (args) => (await timeCommand([...args, '--target', target], 'quietly')).result,
  );
}

async function overHttp(server: Server, table: TableFile): Promise<number[]> {
  const { recommended, finished, report } = await analyse(server, table, 'finished');
  const saved = await timeRequest(server, `/api/analyses/${report.analysisId}/results/blend/model`);
  const body = JSON.stringify({ analyses: [report.analysisId] });
  const added = await timed(async () => {
    const headers = { 'content-type': 'application/json' };
    let answer = await server.request('/api/corpus/mine/entries', { method: 'POST', body, headers });
    while (((await answer.json()) as MyCorpus).entries[0].status === 'computing')
      answer = await pause(100).then(() => server.request('/api/corpus/mine'));
  });
  return [recommended, finished, saved, added];
}

async function inBrowser(page: Page, { file, target }: TableFile): Promise<number[]> {
  const start = page.getByRole('button', { name: 'Find the best fit' });
  await page.goto('/', { waitUntil: 'networkidle' });
  const checked = await timed(async () => {
    await page.locator('input[type=file]').setInputFiles(file);
    await page.getByRole('radio', { name: target }).click();
    await start.click();
  });
  const results = await timed(() => page.getByRole('heading', { name: 'Verdict', exact: true }).waitFor());
  const resultsPage = page.url();
  const saved = await timed(async () => {
    await page.goto(`${resultsPage}&tab=predict&algorithm=blend`);
    await page.getByText('Download the model').waitFor();
  });
  await page.goto(resultsPage, { waitUntil: 'networkidle' });
  const added = await timed(async () => {
    await page.getByRole('button', { name: 'Add to my corpus' }).click();
    await page.getByText(/^In your corpus/).waitFor();
  });
  return [checked, checked + results, saved, added];
}

export async function features(run: Run): Promise<Section> {
  const tables = [2000, run.rows(100_000)].flatMap((rows) =>
    [generateReviews, generateVisits].map((generate) => generate(run.folder, rows, run.seed)),
  );
  const browser = await chromium.launch({ executablePath: findBrowser() });
  // A server each, since an entry's tuning would go on beside the next journey.
  const interfaces: Record<string, (table: TableFile) => Promise<number[]>> = {
    Terminal: (table) => inTerminal(run, table),
    HTTP: (table) => withWarmServer(run, (server) => overHttp(server, table)),
    Browser: (table) =>
      withWarmServer(run, async ({ url }) => {
        const page = await browser.newPage({ baseURL: url });
        page.setDefaultTimeout(PATIENCE_MS);
        return inBrowser(page, table).finally(() => page.close());
      }),
  };
  const journeys = tables.flatMap((table) => Object.keys(interfaces).map((name) => ({ table, name })));
  const rows = await inTurn(journeys, async ({ table, name }) => [
    table.id,
    name,
    ...(await interfaces[name](table)).map(formatSeconds),
  ]).finally(() => browser.close());
  return { lines: [], detail: markdownTable(['Table', 'Through', ...STAGES], rows) };
}
