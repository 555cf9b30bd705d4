import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { startApp } from '@/test/app';
import { Client } from '@/test/client';
import { temporaryPlace } from '@/test/place';

test('results are still there after a restart', async ({ page }) => {
  const place = await temporaryPlace();
  let app = await startApp(place);
  try {
    const file = readFileSync('public/samples/penguins.csv');
    const before = await new Client(app.url).analyse(file, { name: 'penguins.csv', target: 'Species' });
    expect(before.results.filter(({ status }) => status === 'done')).toHaveLength(12);
    expect(await app.stop('SIGINT')).toBe(0);

    app = await startApp(place);
    const api = new Client(app.url);
    expect(await api.report(before.id)).toEqual(before);
    await page.goto(app.url);
    await page.getByRole('link', { name: 'penguins.csv' }).click();
    await expect(page.getByText(before.verdict.sentence)).toBeVisible();
    // This needs the file itself, which only the database holds now.
    expect(await api.json('POST', `/api/datasets/${before.id}/preview`)).toMatchObject({ rows: 344 });
  } finally {
    await app.stop();
    await place.remove();
  }
});
