// Steps that the journeys through a dataset's pages share.
import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

export function button(page: Page | Locator, name: string | RegExp) {
  return page.getByRole('button', { name, exact: true });
}

export function heading(page: Page, name: string | RegExp) {
  return page.getByRole('heading', { name, exact: true });
}

/** Opens a page and waits until React has attached its handlers: an earlier click would be lost. */
export async function visit(page: Page, path: string) {
  await page.goto(path);
  await page.waitForFunction(() =>
    Object.keys(document.querySelector('main h1') ?? {}).some((key) => key.startsWith('__react')),
  );
}

export async function chooseFile(page: Page, name: string, text: string) {
  await page
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
}

export async function upload(page: Page, name: string, text: string) {
  await visit(page, '/');
  await chooseFile(page, name, text);
  await page.waitForURL('/datasets/*');
}

/** Presses a button that starts a new run, and waits for that run's verdict. */
export async function runToVerdict(page: Page, name = 'Find the best fit') {
  const before = page.url();
  await button(page, name).click();
  await page.waitForURL((url) => url.href !== before && url.searchParams.has('analysis'));
  await expect(heading(page, 'Verdict')).toBeVisible({ timeout: 90_000 });
  return page.getByRole('region', { name: 'Verdict' });
}

export function resultRows(page: Page) {
  return page.getByRole('table', { name: 'Measured results' }).locator('tbody tr');
}

export async function download(page: Page, link: Locator) {
  const [file] = await Promise.all([page.waitForEvent('download'), link.click()]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
}

export function csvOf(header: string, rows: number, row: (index: number) => unknown[]): string {
  return [header, ...Array.from({ length: rows }, (_, index) => row(index).join())].join('\n');
}
