import { expect, test } from '@playwright/test';
import { Client, generatedCsv } from '@/test/client';
import { button, expectAccessible, resultRows, visit } from './support/journey';

test('a large table is raced, with its learning curves', async ({ page, baseURL }) => {
  const id = await new Client(baseURL).upload(generatedCsv(100_000, 3), {
    name: 'large.csv',
    algorithms: 'gradient-boosting,decision-tree,svm',
  });
  await visit(page, `/datasets/${id}`);
  await expect(page.getByRole('heading', { name: 'Verdict', exact: true })).toBeVisible();
  await expect(page.getByText('20,000 held-out rows, in one random split')).toBeVisible();
  await expect(resultRows(page).filter({ hasText: 'Gradient boosting' })).toContainText('80,000');
  const curves = page.getByRole('figure', { name: 'Learning curves' });
  await expect(curves).toContainText('5,000');
  await expect(button(page, 'Run everything on all rows')).toBeVisible();
  await expectAccessible(page);
});
