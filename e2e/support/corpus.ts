// What the tests of the corpus's pages share. Their expected values come from the shipped files, by their own sums.
import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import Papa from 'papaparse';
import type { CorpusDataset } from '@/lib/recommend/types';
import { expectAccessible } from './journey';

export function readShipped(file: string): string {
  return readFileSync(new URL(`../../corpus/${file}`, import.meta.url), 'utf8');
}

export const corpus: CorpusDataset[] = readShipped('results.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

export const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

export const bestAccuracy = ({ results }: CorpusDataset) =>
  Math.max(...Object.values(results).map(({ accuracy }) => accuracy));

export function parseCsv(text: string) {
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}

export function cellsOf(table: Locator, rowName: string): Locator {
  const header = table.page().getByRole('rowheader', { name: rowName, exact: true });
  return table.getByRole('row').filter({ has: header }).getByRole('cell');
}

/** On a desktop in the light theme, then on a phone in the dark one. */
export async function expectAccessibleEverywhere(page: Page) {
  await expect(page.locator('.recharts-surface').first()).toBeVisible();
  await expectAccessible(page);
  await page.setViewportSize({ width: 375, height: 720 });
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
  // Charts take a frame to follow the new width.
  await expect(() => expectAccessible(page)).toPass({ timeout: 30_000 });
}
