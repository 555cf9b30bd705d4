import { expect, test } from '@playwright/test';
import { workbook } from '@/lib/read/fixtures/files';
import { Client } from '@/test/client';
import { button, csvOf, heading, runToVerdict, visit } from './support/journey';

const rowOf = (row) => [['klein', 'groß', 'offen'][row % 3], (row * 7) % 40, row % 2 ? 'süß' : 'sauer'];
const rows = Array.from({ length: 60 }, (_, row) => rowOf(row));

async function open(page, api, file, name) {
  const id = await api.upload(file, { name, start: 'false' });
  await visit(page, `/datasets/${id}`);
  return id;
}

test('choices survive a change of encoding, a reload and Back, and stale ones never block the run', async ({
  page,
  baseURL,
}) => {
  await open(page, new Client(baseURL), csvOf('Größe,Preis,Würze', 60, rowOf), 'obst.csv');
  await page.getByLabel('Another column').selectOption('Preis');
  await page.getByLabel('Cut its numbers into classes').selectOption('2');
  await page.getByLabel('Type of Preis').selectOption('nominal');
  await expect(page.getByLabel('Cut its numbers into classes')).toBeHidden();
  await expect(page.getByText('Only numbers can be cut')).toBeHidden();
  await page.getByLabel('Type of Preis').selectOption('numeric');

  await page.getByLabel('Another column').selectOption('Würze');
  await page.getByLabel('Type of Größe').selectOption('Ordered category');
  const columns = page.getByRole('list', { name: 'Columns' });
  await expect(columns).toContainText('groß < klein < offen');
  await button(page, 'Order the levels of Größe').click();
  await button(page, 'Move klein up').click();
  await button(page, 'Use this order').click();
  await page.getByText('Metric, algorithms and seed').click();
  await button(page, 'Clear all').click();
  await page.getByRole('checkbox', { name: 'OneR' }).check();

  await page.getByText('How the file is read').click();
  await page.getByLabel('Text encoding').selectOption('windows-1252');
  await expect(page.getByRole('radio', { name: 'WÃ¼rze' })).toBeChecked();
  await expect(columns).toContainText('klein < groÃŸ < offen');
  // The next change comes while the preview with the choices carried over is still awaited.
  const held = /^(?=.*"types")(?=.*"utf-8")(?!.*"missing")/;
  await page.route('**/preview', (route) => held.test(route.request().postData()) || route.continue());
  const carriedOver = page.waitForRequest((request) => held.test(request.postData() ?? ''));
  await page.getByLabel('Text encoding').selectOption('utf-8');
  await carriedOver;
  await page.getByLabel('Also missing').fill('offen');
  await page.keyboard.press('Enter');

  async function expectKept() {
    await expect(page.getByRole('radio', { name: 'Würze' })).toBeChecked();
    await expect(columns).toContainText(/klein < groß(?! <)/);
    await expect(page.getByText('1 algorithm')).toBeVisible();
  }
  await expectKept();
  await page.reload();
  await expectKept();
  await runToVerdict(page);
  await page.goBack();
  await expectKept();
  await page.reload();
  await expectKept();
});

test('each sheet is read afresh, and an empty sheet or a deleted dataset is named as such', async ({
  page,
  baseURL,
}) => {
  const api = new Client(baseURL);
  const book = workbook([
    ['Titled', [['A title'], ['size', 'price', 'taste'], ...rows, ...rows]],
    ['Plain', [['size', 'weight', 'taste'], ...rows]],
    ['Blank', []],
  ]);
  const id = await open(page, api, book, 'fruit.xlsx');
  const sheet = page.getByLabel('Sheet', { exact: true });
  await expect(sheet).toBeInViewport();
  await page.getByLabel('Role of price').selectOption('Left out');
  await page.getByText('How the file is read').click();
  await page.getByLabel('Lines above the header').fill('1');
  await page.keyboard.press('Enter');
  await sheet.selectOption('Plain');
  await expect(page.getByText('60 rows · 3 columns')).toBeVisible();
  await expect(page.getByLabel('Lines above the header')).toHaveValue('');
  await expect(page.getByText('Cleared: the role of "price"')).toBeVisible();

  await sheet.selectOption('Blank');
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/sheet "Blank" is empty/);
  await page.reload();
  await button(page, 'Clear the choices').click();
  await expect(page.getByText('120 rows · 3 columns')).toBeVisible();

  await api.send('DELETE', `/api/datasets/${id}`);
  await sheet.selectOption('Plain');
  await expect(heading(page, 'This dataset has been deleted')).toBeVisible();
});
