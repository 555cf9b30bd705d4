import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { Client, generatedCsv } from '@/test/client';
import { bestAccuracy, cellsOf, corpus, expectAccessibleEverywhere, parseCsv } from './support/corpus';
import { button, download, expectAccessible, heading, visit } from './support/journey';

const titles = (page) => page.getByRole('table', { name: 'Corpus datasets' }).getByRole('rowheader');
const field = (page, name) => page.getByRole('search').getByLabel(name, { exact: true });

async function expectMatches(page, datasets) {
  await expect(page.getByRole('search').locator('..').getByRole('status')).toHaveText(
    `${datasets.length} of ${corpus.length} datasets`,
  );
  await expect(page.locator('#map svg a[href^="/corpus/"]')).toHaveCount(datasets.length);
}

test('filters narrow the list and the map, and live in the address', async ({ page }) => {
  await visit(page, '/corpus');
  await field(page, 'Classes').selectOption({ label: 'Two' });
  await field(page, 'Missing cells').selectOption({ label: 'None' });
  await field(page, 'Size').selectOption({ label: '300 to 999 rows' });
  let left = corpus.filter(
    ({ rows, metaFeatures }) =>
      metaFeatures.classes === 2 && metaFeatures.missingPct === 0 && rows >= 300 && rows < 1000,
  );
  await expectMatches(page, left);

  await field(page, 'Meta-feature').selectOption({ label: 'Predictors' });
  await page.getByLabel('Predictors: at most').pressSequentially('12.5');
  await field(page, 'Winner').selectOption({ label: 'Logistic regression' });
  left = left.filter(
    (dataset) =>
      dataset.metaFeatures.attributes <= 12 &&
      dataset.results['logistic-regression'].accuracy === bestAccuracy(dataset),
  );
  await expectMatches(page, left);
  await button(page, 'Rows').click();
  await page.waitForURL(/sort=-instances/);

  await visit(page, page.url());
  await expectMatches(page, left);
  await expect(page.getByLabel('Predictors: at most')).toHaveValue('12.5');
  await expect(titles(page).first()).toHaveText(left.toSorted((a, b) => b.rows - a.rows)[0].title);

  await button(page, 'Clear the filters').click();
  await expect(field(page, 'Search')).toBeFocused();
  for (const key of ['ArrowDown', 'ArrowDown']) await field(page, 'Meta-feature').press(key);
  await expect(page.getByLabel('at most')).toHaveCount(0);
  await field(page, 'Meta-feature').press('Enter');
  await expect(page.getByLabel('at most')).toHaveCount(1);
  await field(page, 'Source').selectOption({ label: 'Classic UCI datasets' });
  await expectMatches(
    page,
    corpus.filter(({ tags }) => tags.includes('uci-classic')),
  );
});

test('a search leads to a dataset’s page, and back', async ({ page }) => {
  const dataset = corpus.find(({ id }) => id === 'abalone-sex');
  await visit(page, '/corpus');
  await field(page, 'Search').pressSequentially('no such thing');
  await expect(page.getByText('No dataset matches')).toBeVisible();
  await expectAccessible(page);
  await field(page, 'Search').fill('SEX abalone');
  await titles(page).getByRole('link', { name: dataset.title, exact: true }).click();

  await expect(heading(page, dataset.title)).toBeVisible();
  await expect(
    page.getByText(`default settings: ${(100 * bestAccuracy(dataset)).toFixed(1)}%`),
  ).toBeVisible();
  await expect(cellsOf(page.getByRole('table', { name: 'Results' }), 'OneR').first()).toHaveText(
    `${(100 * dataset.results.oner.accuracy).toFixed(1)}%`,
  );
  await expect(page.locator('#source').getByRole('link').first()).toHaveAttribute('href', dataset.url);
  for (const text of [dataset.origin, dataset.licence, 'model-labelled'])
    await expect(page.locator('#source')).toContainText(text);
  await expectAccessibleEverywhere(page);

  await page.getByRole('link', { name: 'The corpus' }).click();
  await expect(field(page, 'Search')).toHaveValue('SEX abalone');
  await visit(page, '/corpus');
  await button(page, `Show all ${corpus.length}`).click();
  await titles(page).last().getByRole('link').click();
  await page.waitForURL('/corpus/*');
  await page.goBack();
  await expect(titles(page)).toHaveCount(corpus.length);
  await page.goto('/corpus/no-such-dataset');
  await expect(heading(page, 'The corpus has no such dataset')).toBeVisible();
});

test('the map is coloured by one algorithm, holds the user’s dataset and links to it', async ({
  page,
  baseURL,
}) => {
  const [client, name] = [new Client(baseURL), randomUUID()];
  const { id } = await client.analyse(generatedCsv(61, 47), { name, algorithms: 'oner', recommender: 'pnn' });
  await visit(page, '/corpus');
  const map = page.locator('#map');
  await map.getByLabel('Colour by').selectOption('oner');
  await page.waitForURL(/colour=oner/);
  const points = parseCsv((await download(page, map.getByRole('button', { name: 'Download CSV' }))).text);
  corpus.forEach((dataset, index) => {
    const worst = Math.min(...Object.values(dataset.results).map(({ accuracy }) => accuracy));
    const range = bestAccuracy(dataset) - worst;
    const relative = range > 0 ? (100 * (dataset.results.oner.accuracy - worst)) / range : 100;
    expect(Math.abs(points[index]['OneR, relative (%)'] - relative)).toBeLessThan(1);
  });
  await map.getByRole('link', { name }).click();
  await page.waitForURL(`/datasets/${id}*`);
  await client.send('DELETE', `/api/datasets/${id}`);
});

test('the whole meta-dataset downloads, and the page is accessible', async ({ page }) => {
  await visit(page, '/corpus?where=skew:0.5:');
  const rows = parseCsv(
    (await download(page, page.getByRole('link', { name: 'Download it all as CSV' }))).text,
  );
  expect(
    rows.map((row) => [
      row.id,
      row.title,
      row.cancor2,
      row.scaledSkewness,
      row['svm.accuracy'],
      row['svm.tuned.accuracy'] ?? '',
    ]),
  ).toEqual(
    corpus.map(({ id, title, metaFeatures, results, tuned }) =>
      [
        id,
        title,
        metaFeatures.cancor2,
        metaFeatures.scaledSkewness,
        results.svm.accuracy,
        tuned.svm?.accuracy,
      ].map((value) => String(value ?? '')),
    ),
  );
  await expectAccessibleEverywhere(page);
});
