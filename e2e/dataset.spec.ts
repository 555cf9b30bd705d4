import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import Papa from 'papaparse';
import { createRandom } from '@/lib/core/random';
import { LEARNERS } from '@/lib/learners/registry';
import { Client, generatedCsv } from '@/test/client';
import {
  button,
  chooseFile,
  csvOf,
  download,
  expectAccessible,
  heading,
  resultRows,
  runToVerdict,
  upload,
  visit,
} from './support/journey';

const credit = readFileSync('public/samples/german-credit.csv', 'utf8');
const penguins = readFileSync('public/samples/penguins.csv', 'utf8');

const tunable = LEARNERS.filter(({ grid }) => grid).length;

const openTab = (page, name) => page.getByRole('tab', { name }).click();

test('a real CSV reaches a verdict on every algorithm and their blend, then on tuned ones', async ({
  page,
}) => {
  await upload(page, 'penguins.csv', penguins);
  await page.getByRole('radio', { name: 'Species' }).check();
  const verdict = await runToVerdict(page);
  // Published models tell these three species apart almost without error.
  await expect(verdict).toContainText(/Use .*: expect (9[7-9]|100)\.\d% accuracy/);
  await expect(page.getByRole('table', { name: 'Shortlist' })).toContainText('Predicted accuracy');
  await expect(resultRows(page).filter({ hasText: '%' })).toHaveCount(LEARNERS.length + 1);

  await button(page, `Tune ${tunable} algorithms`).click();
  await expect(resultRows(page).filter({ hasText: /tuned.*%/ })).toHaveCount(tunable, { timeout: 90_000 });
  await expect(heading(page, 'Verdict')).toBeVisible();
  await expect(button(page, /^Tune/)).toHaveCount(0);

  await expect(resultRows(page).filter({ hasText: 'Recommended' })).toHaveCount(1);
  const chart = page.getByRole('figure', { name: 'Leaderboard' });
  await expect(chart).not.toContainText('OneR');
  await button(page, /^Draw all/).click();
  await expect(chart).toContainText('OneR');

  await button(page, 'Algorithm').click();
  await expect(resultRows(page).last()).toContainText('Support vector machine');
  await page.getByText('Why these, and how sure?').click();
  await expect(heading(page, 'The nearest datasets, and what won there')).toBeVisible();
  await expectAccessible(page);
});

test('a leak is named in the verdict, left out, and the two runs compared', async ({ page }) => {
  const random = createRandom(1, 'firms');
  const firms = csvOf('funding,closing_fee,class', 300, (row) => {
    const closed = row % 3 === 0;
    const fee = random.normal() + 3.5 * Number(closed);
    return [(random.normal() - Number(closed)).toFixed(2), fee.toFixed(2), closed ? 'closed' : 'sold'];
  });
  await upload(page, 'firms.csv', firms);
  await expect(page.getByText('Suspiciously strong', { exact: true })).toBeVisible();
  await expect(await runToVerdict(page)).toContainText('closing_fee');
  await expect(await runToVerdict(page, 'Leave it out and run again')).not.toContainText('closing_fee');

  await openTab(page, 'Runs (2)');
  await expect(page.getByText(/Predicting class · without closing_fee/)).toBeVisible();
  const comparison = page.getByRole('table', { name: 'Scores in the two runs' });
  await expect(comparison.getByRole('row', { name: 'Random forest' })).toContainText(/−[1-4]\d\.\d points/);
  await expectAccessible(page);
});

test('a run is stopped, and a failed one leads back to the preview', async ({ page, baseURL }) => {
  const client = new Client(baseURL);
  const slow = await client.upload(generatedCsv(30_000, 20), {
    name: 'slow.csv',
    allRows: 'true',
    tune: 'true',
  });
  await visit(page, `/datasets/${slow}`);
  await expect(page.getByText(`of ${LEARNERS.length + 1 + tunable} finished`)).toBeVisible();
  await button(page, /^(Cancel|Stop here)$/).click();
  await expect(page.getByText('The run was stopped.')).toBeVisible();
  await expect(resultRows(page).last()).toContainText('Cancelled');

  const { id } = await client.analyse('size,class\n1,a\n2,a\n3,a\n', { name: 'one-class.csv' });
  await visit(page, `/datasets/${id}`);
  await expect(page.getByText('This run could not start')).toBeVisible();
  await page.getByRole('link', { name: 'Open the preview' }).click();
  await expect(heading(page, 'What do you want to predict?')).toBeVisible();
});

test.describe('a finished run', () => {
  let path;
  test.beforeAll(async ({ baseURL }) => {
    const query = { name: 'credit.csv', target: 'credit_risk', algorithms: 'c45,part,logistic-regression' };
    path = `/datasets/${(await new Client(baseURL).analyse(credit, query)).id}`;
  });

  test('explains each algorithm', async ({ page }) => {
    await visit(page, path);
    await button(resultRows(page), 'C4.5').click();
    await expect(heading(page, 'The tree')).toBeVisible();
    // The table holds 300 bad risks.
    const badRisks = page
      .getByRole('group', { name: 'Confusion matrix' })
      .locator('tbody tr')
      .filter({ hasText: 'bad' });
    const counts = await badRisks.getByRole('cell').allTextContents();
    expect(Number(counts[0]) + Number(counts[1])).toBe(300);
    await expect(page.getByRole('figure', { name: 'Which columns matter' })).toContainText('checking_status');
    await expectAccessible(page);

    await page.getByLabel('Algorithm', { exact: true }).selectOption('part');
    await expect(heading(page, 'The rules')).toBeVisible();
    await page.goBack();
    await expect(heading(page, 'The tree')).toBeVisible();
  });

  test('predicts new rows at the chosen threshold, and names a missing column', async ({ page }) => {
    const newRows = credit.split('\n').slice(0, 41).join('\n');
    const predictedLabels = async () => {
      await chooseFile(page, 'new.csv', newRows);
      const { name, text } = await download(page, button(page, 'Download the predictions'));
      expect(name).toMatch(/^new-predictions-bad-from-0\.\d+\.csv$/);
      expect(text).toMatch(/^\ufeff\w/);
      return Papa.parse(text.trim(), { header: true }).data.map((row) => row.predicted_credit_risk);
    };
    await visit(page, `${path}?tab=predict&algorithm=logistic-regression`);
    await chooseFile(page, 'new.csv', newRows.replace('duration', 'months'));
    await expect(page.getByRole('main').getByRole('alert')).toContainText('duration');
    const standard = await predictedLabels();
    expect(standard).toHaveLength(40);
    expect(standard.filter((label) => label === 'bad').length).toBeLessThan(20);
    await expectAccessible(page);

    await openTab(page, 'In detail');
    await expect(heading(page, 'The coefficients')).toBeVisible();
    await page.getByRole('slider', { name: 'Threshold' }).press('Home');
    await expect(page.getByText('300 of 300 found')).toBeVisible();
    await button(page, 'Predict with this threshold').click();
    await expect(heading(page, 'Your predictions are ready')).toBeVisible();
    expect((await predictedLabels()).filter((label) => label === 'bad').length).toBeGreaterThan(37);
  });

  test('is taken away as JSON, CSV, a script and a page to print', async ({ page }) => {
    await visit(page, `${path}?tab=export`);
    const fetchLink = async (name) => (await download(page, page.getByRole('link', { name }))).text;
    expect(JSON.parse(await fetchLink('JSON')).dataset.rows).toBe(1000);
    expect(await fetchLink('CSV')).toContain('logistic-regression');
    expect(await fetchLink('Script for Logistic regression')).toContain('LogisticRegression(');
    const table = await fetchLink('Table for Logistic regression');
    expect(table).toMatch(/^checking_status,.*,fold_1,.*,fold_5\n.*,test\b/);
    await page.getByText('Clean new rows for a script').click();
    const cleaned = page.waitForEvent('download');
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'june.csv', mimeType: 'text/csv', buffer: Buffer.from(table) });
    expect((await cleaned).suggestedFilename()).toBe('june-cleaned.csv');
    await page.getByRole('link', { name: 'Page to print' }).click();
    await expect(heading(page, 'Confusion matrix')).toBeVisible();
    await expect(button(page, 'Print, or save as PDF')).toBeEnabled();
    await expectAccessible(page);
    await page.emulateMedia({ media: 'print' });
    await expect(page.getByRole('navigation')).toBeHidden();
    await expect(page.getByRole('region', { name: 'Verdict' })).toBeVisible();
  });

  test('fits a phone in the dark', async ({ page }) => {
    await page.setViewportSize({ width: 375, height: 740 });
    await page.emulateMedia({ colorScheme: 'dark' });
    await visit(page, path);
    await expectAccessible(page);
    await openTab(page, 'Data');
    await expect(page.getByRole('figure').first()).toContainText('checking_status');
    await expect(
      page.getByRole('listitem').filter({ hasText: 'Second canonical correlation' }),
    ).toContainText('Undefined');
    await expectAccessible(page);
  });
});
