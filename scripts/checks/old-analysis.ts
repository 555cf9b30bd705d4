// All that a user can open of an analysis which an earlier release stored.
import assert from 'node:assert/strict';
import { chromium } from '@playwright/test';
import { findBrowser } from '@/e2e/support/browser';
import { visit } from '@/e2e/support/journey';
import { operations } from '@/lib/server/api/operations';
import type { DatasetReport } from '@/lib/server/views';
import type { Client } from '@/test/client';
import { doneResults } from '../faults/scenario';

/** Every route that reads a dataset, an analysis or a result, so a new one is covered without being named here. */
export async function assertRoutesAnswer(api: Client, report: DatasetReport, rows: string): Promise<void> {
  const readers = Object.values(operations).filter(
    ({ method, path }) =>
      /^\/api\/(datasets|analyses)\/\{id\}/.test(path) && (method === 'get' || /\/predict$/.test(path)),
  );
  for (const { method, path } of readers) {
    const id = path.startsWith('/api/datasets') ? report.id : String(report.analysisId);
    for (const { algorithm, tuned } of path.includes('{algorithm}')
      ? doneResults(report)
      : [{ algorithm: '', tuned: false }]) {
      const address =
        path.replace('{id}', id).replace('{algorithm}', algorithm) + (tuned ? '?tuned=true' : '');
      const response = await api.send(method.toUpperCase(), address, method === 'post' ? rows : undefined);
      const text = await response.text();
      if (response.status === 404 && text.includes('"no-script"')) continue;
      assert(response.ok && text.length > 0, `${address}: ${response.status} ${text.slice(0, 300)}`);
    }
  }
  const { algorithm } = doneResults(report)[0];
  const model = await api.json<{ id: string }>(
    'GET',
    `/api/analyses/${report.analysisId}/results/${algorithm}/model`,
  );
  assert((await api.send('GET', `/api/models/${model.id}/file`)).ok, 'The model cannot be downloaded.');
  const csv = await (await api.send('GET', `/api/analyses/${report.analysisId}/report?format=csv`)).text();
  for (const { algorithm } of doneResults(report))
    assert(csv.includes(algorithm), `The CSV lacks ${algorithm}.`);
  assert.doesNotMatch(csv, /undefined|NaN/);
}

/** In a browser, since most of a page is drawn there. `others` are datasets in other states. */
export async function assertPagesOpen(api: Client, report: DatasetReport, others: string[]): Promise<void> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await browser.newPage({ baseURL: api.url, extraHTTPHeaders: api.headers });
    const faults: string[] = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on(
      'response',
      (response) => response.status() >= 400 && faults.push(`${response.status()} ${response.url()}`),
    );
    let waiting = 0;
    page
      .on('request', () => waiting++)
      .on('requestfinished', () => waiting--)
      .on('requestfailed', () => waiting--);

    async function assertWhole() {
      do await page.waitForTimeout(100);
      while (waiting > 0);
      const text = await page.getByRole('main').innerText();
      assert.doesNotMatch(
        text,
        /undefined|NaN|could not be shown|nothing at this address/,
        `${page.url()}\n${text}`,
      );
      assert.deepEqual(faults, [], page.url());
    }
    async function open(path: string) {
      await visit(page, path);
      await assertWhole();
    }

    const dataset = `/datasets/${report.id}`;
    await open(dataset);
    const tabs = await page.getByRole('tab').all();
    assert(tabs.length >= 5, 'The analysis lacks some of its tabs.');
    for (const tab of tabs) await tab.click().then(assertWhole);
    // One of each kind of readable model.
    for (const algorithm of ['decision-tree', 'oner', 'logistic-regression'])
      await open(`${dataset}?tab=detail&algorithm=${algorithm}`);
    for (const path of [
      `${dataset}/report`,
      `${dataset}/setup`,
      ...others.map((id) => `/datasets/${id}`),
      '/',
      '/corpus',
      '/account',
    ])
      await open(path);
  } finally {
    await browser.close();
  }
}
