import { expect, test, type Page } from '@playwright/test';
import { createRandom } from '@/lib/core/random';
import { button, csvOf, expectAccessible, runToVerdict, upload } from './support/journey';

const radio = (page: Page, name: string) => page.getByRole('radio', { name });
const day = (index: number) => new Date(Date.UTC(2020, 0, 1 + index)).toISOString().slice(0, 10);

async function uploadForOneAlgorithm(page: Page, name: string, text: string) {
  await upload(page, name, text);
  await page.getByText('Metric, algorithms and seed').click();
  await button(page, 'Clear all').click();
  await page.getByRole('checkbox', { name: 'Naive Bayes' }).check();
}

test('the questions, the run and its description agree, however often the answers change', async ({
  page,
}) => {
  const random = createRandom(1, 'orders');
  const orders = csvOf('customer_id,order_date,amount,class', 300, (row) => [
    `C${100 + Math.floor(row / 6)}`,
    day(random.below(700)),
    random.normal().toFixed(2),
    Math.floor(row / 6) % 2 === Number(random.fraction() < 0.1) ? 'kept' : 'returned',
  ]);
  await uploadForOneAlgorithm(page, 'orders.csv', orders);
  const role = page.getByLabel('Role of customer_id');
  await radio(page, 'The same ones').check();
  await expect(role).toHaveValue('predictor');
  await radio(page, 'New subjects').check();
  await expect(role).toHaveValue('group');
  await role.selectOption('Left out');
  await expect(role).toHaveValue('ignored');
  await expect(radio(page, 'New subjects')).toBeChecked();
  await radio(page, 'Yes, later rows').check();
  await radio(page, 'No, any rows').check();
  await expect(await runToVerdict(page)).toContainText('for a new "customer_id"');
  await expect(page.getByText('5 folds that keep each “customer_id” together')).toBeVisible();

  await page.getByRole('link', { name: 'Change and run again' }).click();
  await expect(radio(page, 'No, any rows')).toBeChecked();
  await radio(page, 'The same ones').check();
  await radio(page, 'Yes, later rows').check();
  await expect(await runToVerdict(page)).toContainText(
    'on later rows for a "customer_id" already in the table',
  );
  await expect(page.getByText('forward by “order_date”.')).toBeVisible();
});

test('one click switches from later rows to shuffled ones, and one leaves out both leaks', async ({
  page,
}) => {
  const random = createRandom(1, 'years');
  const flipped = (flag: boolean, share: number) => (flag !== random.fraction() < share ? 'yes' : 'no');
  const years = csvOf('Jahr,a,refund,survey,class', 600, (row) => {
    const label = flipped(Math.floor(row / 30) % 4 < 2, 0.1);
    return [
      2000 + Math.floor(row / 30),
      random.normal().toFixed(2),
      flipped(label === 'yes', 0.03),
      flipped(label === 'yes', 0.03),
      label,
    ];
  });
  await uploadForOneAlgorithm(page, 'years.csv', years);
  await expect(await runToVerdict(page)).toContainText('"refund" and "survey"');

  const cautious = await runToVerdict(page, 'Leave them out and run again');
  await expect(cautious).toContainText(
    /Nothing clearly beats .* on later rows\. On rows from the same period, expect about [89]\d/,
  );
  await expectAccessible(page);
  await expect(await runToVerdict(page, 'Score on shuffled rows')).toContainText(
    'on rows from the same period',
  );
  await expect(page.getByText('in 5 shuffled folds')).toBeVisible();
  await expect(button(page, 'Score on later rows')).toBeVisible();

  await page.getByRole('link', { name: 'Change and run again' }).click();
  await expect(radio(page, 'No, any rows')).toBeChecked();
  await expect(page.getByText('will not hold for the future')).toBeVisible();
});
