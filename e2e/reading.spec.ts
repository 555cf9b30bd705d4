import { expect, test } from '@playwright/test';
import { button, expectAccessible, visit } from './support/journey';

test("each of the reader's guesses can be undone beside its message", async ({ page }) => {
  const rows = Array.from({ length: 60 }, (_, row) =>
    [
      row % 10 ? 20 + (row % 23) : -999,
      ['München', 'Köln', 'NA'][row % 3],
      row % 2 ? 'gekündigt' : 'aktiv',
    ].join(';'),
  );
  const buffer = Buffer.from(['Größe;Stadt;Status', ...rows.toSpliced(30, 0, '1;2')].join('\r\n'), 'latin1');
  await visit(page, '/');
  await page.locator('input[type=file]').setInputFiles({ name: 'kunden.csv', mimeType: 'text/csv', buffer });

  await expect(page.getByText('Line 32 has 2 cells')).toBeVisible();
  await button(page, 'Leave out such rows').click();
  await expect(page.getByText('60 rows · 3 columns')).toBeVisible();
  await expect(page.getByText('Does Größe look right?')).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Keep -999 as a value').click();
  await expect(button(page, 'Keep -999 as a value')).toBeHidden();
  await button(page, 'Keep NA as a value').click();
  await expect(button(page, 'Keep NA as a value')).toBeHidden();
  await page.reload();
  await expect(page.getByLabel('Not missing')).toHaveValue('-999, NA');
  await page.getByLabel('Not missing').fill('NA');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Keep -999 as a value')).toBeVisible();
});
