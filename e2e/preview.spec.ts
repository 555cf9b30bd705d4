import { expect, test } from '@playwright/test';
import { createRandom } from '@/lib/core/random';
import { generatedCsv } from '@/test/client';
import { button, csvOf, expectAccessible, resultRows, runToVerdict, upload } from './support/journey';

test('types, roles, level order, metric, algorithms and seed all reach the run', async ({
  page,
  request,
}) => {
  const random = createRandom(1, 'shirts');
  const shirts = csvOf('fit,colour,price,weight', 120, (row) => [
    ['roomy', 'snug', 'regular'][row % 3],
    ['red', 'blue'][random.below(2)],
    (20 + 5 * (row % 3) + 4 * random.normal()).toFixed(2),
    (200 + 9 * random.normal()).toFixed(1),
  ]);
  await upload(page, 'shirts.csv', shirts);
  await page.getByLabel('Another column').selectOption('price');
  await expect(button(page, 'Find the best fit')).toBeDisabled();
  await page.getByLabel('Cut its numbers into classes').selectOption('3');
  await page.getByLabel('Role of weight').selectOption('Left out');
  await page.getByLabel('Type of fit').selectOption('Ordered category');
  await expect(page.getByRole('list', { name: 'Columns' })).toContainText('regular < roomy < snug');
  await button(page, 'Order the levels of fit').click();
  await button(page, 'Move snug up').click();
  await button(page, 'Move snug up').click();
  await button(page, 'Use this order').click();
  await expect(page.getByRole('list', { name: 'Columns' })).toContainText('snug < regular < roomy');

  await page.getByText('Metric, algorithms and seed').click();
  await page.getByLabel('Rank by').selectOption('AUC');
  await page.getByLabel('Seed').fill('7');
  await button(page, 'Clear all').click();
  await page.getByRole('checkbox', { name: 'OneR' }).check();
  await expectAccessible(page);
  await runToVerdict(page);
  await expect(resultRows(page)).toHaveCount(1);

  const report = await (await request.get(`/api${new URL(page.url()).pathname}`)).json();
  expect(report.options).toEqual({
    target: 'price',
    targetBins: 3,
    ignore: ['weight'],
    types: [{ name: 'fit', type: 'ordinal', levels: ['snug', 'regular', 'roomy'] }],
    metric: 'auc',
    algorithms: ['oner'],
    seed: 7,
  });
});

test('a file that cannot be read is put right with a format setting', async ({ page }) => {
  await upload(
    page,
    'prices.csv',
    csvOf('price;class', 40, (row) => [`${row + 1},5;${row % 2 ? 'a' : 'b'}`]),
  );
  await page.getByText('How the file is read').click();
  await expect(page.getByLabel('Separator')).toContainText('Automatic: semicolons');
  await page.getByLabel('Lines above the header').fill('99');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('could not be read');
  await expect(button(page, 'Find the best fit')).toBeDisabled();
  await page.getByLabel('Lines above the header').fill('0');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toHaveCount(0);
  await expect(button(page, 'Find the best fit')).toBeEnabled();
});

test('one of 20,000 columns can be found and changed', async ({ page }) => {
  await upload(page, 'genes.csv', generatedCsv(20, 20_000));
  const columns = page.getByRole('list', { name: 'Columns' }).getByRole('listitem');
  await expect(columns).toHaveCount(25);
  await page.getByLabel('Find a column').fill('x19999');
  await expect(columns).toHaveCount(1);
  await page.getByLabel('Role of x19999').selectOption('Left out');
  await expect(page.getByText('from 19,999 columns')).toBeVisible();
});
