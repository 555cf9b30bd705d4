// Usage: npm run pictures
// Follows the worked example of docs/usage.md in the built app, and retakes its pictures in docs/images, with
// one of a race. The example quotes them, so read it again afterwards.
import { readFile } from 'node:fs/promises';
import { chromium, type Locator } from '@playwright/test';
import { findBrowser } from '@/e2e/support/browser';
import { button, chooseFile, heading, runToVerdict, upload } from '@/e2e/support/journey';
import { startApp } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { temporaryPlace } from '@/test/place';

const TRAINING_ROWS = 800;
const WIDTH = 1040;
const MARGIN = 12;

const [header, ...rows] = (await readFile('public/samples/german-credit.csv', 'utf8')).split('\n');
const place = await temporaryPlace();
const app = await startApp(place);
// Grey edges on the letters stay sharp when a picture is scaled.
const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--disable-lcd-text'] });
const page = await browser.newPage({
  baseURL: app.url,
  viewport: { width: WIDTH, height: 2000 },
  deviceScaleFactor: 1.25,
  reducedMotion: 'reduce',
});

function card(title: string): Locator {
  return heading(page, title).locator('xpath=ancestor::section[1]');
}

/** Saves the page's whole width, from the top of `first` to the bottom of `last`. */
async function picture(name: string, first: Locator, last = first): Promise<void> {
  await last.waitFor();
  await page.mouse.move(0, 0);
  const y = (await first.evaluate((element) => element.getBoundingClientRect().top + scrollY)) - MARGIN;
  const bottom = await last.evaluate((element) => element.getBoundingClientRect().bottom + scrollY);
  const clip = { x: 0, y, width: WIDTH, height: bottom + MARGIN - y };
  await page.screenshot({ path: `docs/images/${name}.png`, fullPage: true, animations: 'disabled', clip });
}

try {
  await upload(page, 'loans.csv', [header, ...rows.slice(0, TRAINING_ROWS)].join('\n'));
  await page.getByRole('radio', { name: 'credit_risk' }).click();
  await button(page, 'Find the best fit').click({ trial: true });
  await picture('preview', card('What do you want to predict?'));

  const verdict = await runToVerdict(page);
  await picture('results', verdict, button(page, /^Draw all/));

  await page.getByRole('tab', { name: 'Predict' }).click();
  await page.getByLabel('Or choose it by').selectOption('costs');
  await page.getByLabel('A miss costs').fill('5');
  await button(page, 'Set').click();
  await page.getByText('is 0.167 or more').waitFor();
  await picture('model', card('Predict new rows'));

  await chooseFile(page, 'new-loans.csv', [header, ...rows.slice(TRAINING_ROWS)].join('\n'));
  await picture('predictions', card('Your predictions are ready'));

  await page.goto(
    `/datasets/${await new Client(app.url).upload(generatedCsv(400_000, 20), { name: 'large.csv' })}`,
  );
  await heading(page, /^Verdict$/).waitFor({ timeout: 600_000 });
  await picture('race', card('Learning curves'));
} finally {
  await browser.close();
  await app.stop();
  await place.remove();
}
