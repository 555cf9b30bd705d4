import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { Client, generatedCsv } from '@/test/client';
import { button, chooseFile, expectAccessible, heading, visit } from './support/journey';

test('a sample opens with its target chosen', async ({ page }) => {
  await visit(page, '/');
  await expectAccessible(page);
  await button(page, 'Palmer penguins').click();
  await expect(page.getByRole('radio', { name: 'Species' })).toBeChecked();
  await expect(page.getByRole('radio', { name: 'Species' })).toHaveAccessibleDescription(/Adelie\s*152/);
});

test('a dataset is renamed by keyboard, stays text, and is deleted', async ({ page, baseURL }) => {
  const [first, second] = [`${randomUUID()}.csv`, `<b>${randomUUID()}</b>`];
  const id = await new Client(baseURL).upload(generatedCsv(30, 3), { name: first, start: 'false' });
  await visit(page, '/');
  await button(page, `Rename ${first}`).press('Enter');
  await expect(page.getByLabel('Name', { exact: true })).toBeFocused();
  await page.getByLabel('Name', { exact: true }).fill('a'.repeat(256));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(
    /^A name can have at most 255 characters/,
  );
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(`${second}\n`);
  await expect(page.getByRole('link', { name: second })).toBeVisible();

  await button(page, `Delete ${second}`).click();
  await expectAccessible(page);
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(page.getByRole('link', { name: second })).toHaveCount(0);
  await page.goto(`/datasets/${id}`);
  await expect(heading(page, 'There is nothing at this address')).toBeVisible();
});

test('an empty file or a PDF is refused on the spot, and not kept', async ({ page, baseURL }) => {
  await visit(page, '/');
  await chooseFile(page, 'empty.csv', '');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('empty');
  await chooseFile(page, 'minutes.pdf', '%PDF-1.7\n');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('a PDF document');
  expect((await new Client(baseURL).list()).map(({ name }) => name)).not.toContain('minutes.pdf');
});

test('a large file is previewed while it uploads, and the choice made there is kept', async ({ page }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/\/api\/datasets\?/, (route) => held.then(() => route.continue()));
  await visit(page, '/');
  await chooseFile(page, 'large.csv', generatedCsv(35_000, 20));
  await expect(page.getByRole('progressbar', { name: 'Upload' })).toBeVisible();
  await page.getByLabel('Another column').selectOption('x7');
  release();
  await expect(page.getByText('35,000 rows · 21 columns')).toBeVisible();
  await expect(page.getByRole('radio', { name: 'x7', exact: true })).toBeChecked();
});

test('the theme follows the system until it is switched, and is remembered', async ({ page }) => {
  const [light, dark] = ['rgb(249, 249, 247)', 'rgb(16, 17, 20)'];
  await page.emulateMedia({ colorScheme: 'dark' });
  await visit(page, '/');
  await expect(page.locator('body')).toHaveCSS('background-color', dark);
  await button(page, 'Switch between light and dark').click();
  await expect(page.locator('body')).toHaveCSS('background-color', light);
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', light);
});
