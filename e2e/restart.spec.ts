import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { startApp } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { temporaryPlace } from '@/test/place';
import { heading, visit } from './support/journey';

/** Minutes of work, so it ends only when it is stopped. */
const ENDLESS = { algorithms: 'svm', allRows: 'true', recommender: 'pnn' };

test('results are still there after a restart, and an open page goes on by itself', async ({ page }) => {
  const place = await temporaryPlace();
  let app = await startApp(place);
  try {
    const file = readFileSync('public/samples/penguins.csv');
    const before = await new Client(app.url).analyse(file, {
      name: 'penguins.csv',
      target: 'Species',
      algorithms: 'knn,decision-tree,blend',
    });
    expect(before.results.map(({ status }) => status)).toEqual(['done', 'done', 'done']);
    const unfinished = await new Client(app.url).upload(generatedCsv(150_000, 3), ENDLESS);
    await visit(page, `${app.url}/datasets/${unfinished}`);
    expect(await app.stop('SIGINT')).toBe(0);
    await expect(page.getByText('The connection to the server is lost')).toBeVisible();

    const refusedWhileStarting = page.waitForResponse((response) => response.status() === 503);
    app = await startApp(place, { args: ['--port', new URL(app.url).port] });
    await refusedWhileStarting;
    await expect(page.getByText('The connection to the server is lost')).toBeHidden();

    // A browser has six connections for a site.
    for (let tab = 0; tab < 6; tab++) await visit(await page.context().newPage(), page.url());
    const api = new Client(app.url);
    await api.send('DELETE', `/api/datasets/${unfinished}`);
    await expect(heading(page, 'This dataset has been deleted')).toBeVisible();

    expect(await api.report(before.id)).toEqual(before);
    await page.goto(app.url);
    await page.getByRole('link', { name: 'penguins.csv' }).click();
    await expect(page.getByText(before.verdict.headline)).toBeVisible();
    // This needs the file itself, which only the database holds now.
    expect(await api.json('POST', `/api/datasets/${before.id}/preview`)).toMatchObject({ rows: 344 });
  } finally {
    await app.stop();
    await place.remove();
  }
});
