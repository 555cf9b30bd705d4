// The printed report, as the text of its PDF. It needs pdftotext, from poppler-utils.
import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { createRandom } from '@/lib/core/random';
import { Client } from '@/test/client';
import { button, csvOf, visit } from './support/journey';

const PRINT = 'Print, or save as PDF';
const STEM = 'Complaint about the delivery of an order, kind';
const oneLine = (text) => text.replace(/\s+/g, ' ');

async function sheetsOf(page, landscape = false) {
  const input = await page.pdf({ format: 'A4', landscape });
  return execFileSync('pdftotext', ['-raw', '-', '-'], { input, encoding: 'utf8' }).split('\f').slice(0, -1);
}

test('the report holds all of 36 long classes, in a manager’s order, and never prints half loaded', async ({
  page,
  baseURL,
}) => {
  const random = createRandom(1, 'complaints');
  const table = csvOf('depth,noise,class', 36 * 20, (row) => [
    ((row % 36) + random.normal() / 2).toFixed(2),
    random.normal().toFixed(2),
    `"${STEM} ${(row % 36) + 1}"`,
  ]);
  const name = 'complaints "</style>.csv';
  const client = new Client(baseURL);
  const report = await client.analyse(table, { name, algorithms: 'naive-bayes' });
  const { confusion } = await client.json('GET', `/api/analyses/${report.analysisId}/results/naive-bayes`);

  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/explanation?*', (route) => held.then(() => route.continue()));
  await visit(page, `/datasets/${report.id}/report`);
  await expect(button(page, 'Preparing the report…')).toBeDisabled();
  const early = (await sheetsOf(page)).join();
  expect(early).toContain('still being prepared');
  expect(early).not.toContain('Confusion matrix');

  release();
  await expect(button(page, PRINT)).toBeEnabled();
  const sheets = await sheetsOf(page);
  const text = oneLine(sheets.join(' '));
  expect(text).toMatch(
    new RegExp(`Analysed on \\w+ \\d+, ${new Date(report.runs[0].createdAt).getFullYear()}`),
  );
  const order = [
    report.verdict.headline,
    'Which columns matter',
    'How the chance changes',
    'Confusion matrix',
    'Each class',
    'The settings that predict',
    'Leaderboard',
    'Meta-features',
  ].map((words) => text.indexOf(words));
  expect(order).not.toContain(-1);
  expect(order).toEqual(order.toSorted((a, b) => a - b));

  // A row of the matrix with each count that is not 0, the class's errors, and its size.
  confusion.forEach((counts, k) => {
    expect(text).toContain(`${STEM} ${k + 1} ${counts.filter(Boolean).join(' ')} `);
    expect(text).toMatch(new RegExp(`${STEM} ${k + 1} 20 [\\d.]+% [\\d.]+%`));
    expect(text).toContain(`${STEM} ${k + 1} 20 2.8%`);
  });
  // Sheets that lie on their side are too short for the table of classes.
  const withErrors = (await sheetsOf(page, true))
    .map(oneLine)
    .filter((sheet) => / 20 [\d.]+% \d+\.\d% /.test(sheet));
  expect(withErrors.length).toBeGreaterThan(1);
  for (const sheet of withErrors) expect(sheet).toContain('Class Rows Precision Recall');
  sheets.forEach((sheet, index) => {
    expect(sheet).toContain(`Page ${index + 1} of ${sheets.length}`);
    expect(sheet).toContain(`${report.name} · WhichFit`);
  });

  // Chromium shrinks a page that is too wide, so the text alone cannot show that the matrix fits.
  await page.emulateMedia({ media: 'print' });
  await page.setViewportSize({ width: 703, height: 1000 });
  const overflows = await page
    .getByRole('group')
    .evaluateAll((areas) => areas.map((area) => area.scrollWidth - area.clientWidth));
  expect(Math.max(...overflows)).toBe(0);
});
