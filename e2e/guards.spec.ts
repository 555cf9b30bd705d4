import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from '@playwright/test';
import { Client, generatedCsv } from '@/test/client';
import { visit } from './support/journey';

test('foreign Host and Origin headers are refused', async ({ baseURL }) => {
  const statusWith = async (path, headers) => {
    const [response] = await once(request(baseURL + path, { headers }).end(), 'response');
    return response.resume().statusCode;
  };
  for (const path of ['/', '/api/datasets', '/samples/index.json']) {
    expect(await statusWith(path, { origin: baseURL })).toBe(200);
    expect(await statusWith(path, { host: 'other.example' })).toBe(403);
    expect(await statusWith(path, { origin: 'https://other.example' })).toBe(403);
    expect(await statusWith(path, { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' })).toBe(403);
  }
});

test('the pages keep to the content security policy, which stops injected script', async ({
  page,
  baseURL,
}) => {
  const query = { target: 'class', algorithms: 'decision-tree' };
  const dataset = `/datasets/${(await new Client(baseURL).analyse(generatedCsv(80, 4), query)).id}`;
  const violations = [];
  await page.exposeFunction('report', (violation) => violations.push(violation));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) =>
      window.report(`${location.pathname} ${effectiveDirective} ${blockedURI}`),
    ),
  );
  const pages = ['/corpus', '/algorithms', '/evidence', '/regression', '/no-such-page', '/'];
  for (const path of [dataset, `${dataset}/setup`, `${dataset}/report`, ...pages]) await visit(page, path);
  expect(violations).toEqual([]);

  await page.evaluate(() =>
    document.body.insertAdjacentHTML('beforeend', '<img src="/none" onerror="window.ran=1">'),
  );
  await expect.poll(() => violations).toEqual(['/ script-src-attr inline']);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});
