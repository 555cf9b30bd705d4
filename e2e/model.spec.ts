import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import Papa from 'papaparse';
import { createRandom } from '@/lib/core/random';
import { startApp } from '@/test/app';
import { Client } from '@/test/client';
import { temporaryPlace } from '@/test/place';
import { button, chooseFile, csvOf, download, expectAccessible, heading, visit } from './support/journey';

/** New customers on a monthly plan leave. `unit` is how many of the file's units make a month. */
function customers(rows, seed, unit = 1) {
  const random = createRandom(seed);
  return csvOf('tenure,plan,churn', rows, () => {
    const [months, monthly] = [1 + random.below(60), random.below(2)];
    const leaves = random.fraction() < 1 / (1 + Math.exp(months / 8 - 2 * monthly));
    return [months * unit, monthly ? 'monthly' : 'yearly', leaves ? 'left' : 'stayed'];
  });
}

test('a model is kept, with its threshold, through a restart and without its table', async ({ page }) => {
  const place = await temporaryPlace();
  let app = await startApp(place);
  try {
    let api = new Client(app.url);
    const query = { name: 'march.csv', target: 'churn', algorithms: 'blend,knn,logistic-regression' };
    const { id, analysisId, verdict } = await api.analyse(customers(600, 1), query);
    await visit(page, `${app.url}/datasets/${id}?tab=predict&algorithm=knn`);
    await expect(page.getByText("The model's file holds training rows")).toBeVisible();
    await page.getByLabel('Algorithm').selectOption('logistic-regression');
    await expect(page.getByText(/^Predicting "churn" with Logistic regression/)).toBeVisible();
    await page.getByLabel('Or choose it by').selectOption('costs');
    await page.getByLabel('A miss costs').fill('4');
    await button(page, 'Set').click();
    await expect(page.getByText('probability of "left" is 0.2 or more')).toBeVisible();
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      button(page, /^Download the model/).click(),
    ]);
    expect(saved.suggestedFilename()).toBe('march-logistic-regression.model');
    const model = await readFile(await saved.path());
    await expectAccessible(page);

    await app.stop();
    app = await startApp(place);
    api = new Client(app.url);
    await visit(page, `${app.url}/datasets/${id}?tab=predict&algorithm=logistic-regression`);
    await chooseFile(page, 'april.csv', customers(200, 2, 30));
    await expect(page.getByRole('main').getByText(/^"tenure" is about \d+ times larger/)).toBeVisible();
    await chooseFile(page, 'april.csv', customers(200, 2));
    await expect(page.getByText(/^On the 200 rows with a label/)).toBeVisible();
    await expect(page.getByRole('main').getByText(/^"tenure" is about \d+ times larger/)).toBeHidden();
    await page.getByRole('tab', { name: 'Data' }).click();
    await page.goBack();
    const stored = await download(page, button(page, 'Download the predictions'));
    expect(stored.name).toBe('april-predictions-left-from-0.2.csv');
    const rows = Papa.parse(stored.text.trim(), { header: true }).data;
    expect(rows.map((row) => row.predicted_churn)).toEqual(
      rows.map((row) => (row.probability_left >= 0.2 ? 'left' : 'stayed')),
    );

    const json = new Client(app.url, { 'content-type': 'application/json' });
    const predict = (algorithm) =>
      json.json(
        'POST',
        `/api/analyses/${analysisId}/results/${algorithm}/predict`,
        '[{"tenure":2,"plan":"monthly"}]',
      );
    expect(await predict('best')).toEqual(await predict(verdict.best.algorithm));
    expect(await predict('logistic-regression')).toMatchObject({
      predictions: [{ label: 'left', probabilities: { left: expect.closeTo(0.85, 0.6) } }],
      rule: { positiveClass: 'left', threshold: 0.2 },
    });

    await api.send('DELETE', `/api/datasets/${id}`);
    await visit(page, `${app.url}/`);
    const upload = async (buffer) => {
      const [picker] = await Promise.all([
        page.waitForEvent('filechooser'),
        button(page, 'Upload a model').click(),
      ]);
      await picker.setFiles({ name: 'kept.model', mimeType: 'application/octet-stream', buffer });
    };
    await upload(model.subarray(0, -20));
    await expect(page.getByRole('main').getByRole('alert')).toContainText('damaged or cut short');
    await upload(model);
    await expect(heading(page, 'kept.model')).toBeVisible();
    await chooseFile(page, 'april.csv', customers(200, 2));
    expect(await download(page, button(page, 'Download the predictions'))).toEqual(stored);
    await page.setViewportSize({ width: 360, height: 740 });
    await expectAccessible(page);

    await visit(page, `${app.url}/`);
    await button(page, 'Delete kept.model').click();
    await button(page, 'Delete').click();
    await expect(page.getByRole('link', { name: 'kept.model' })).toBeHidden();
  } finally {
    await app.stop();
    await place.remove();
  }
});
