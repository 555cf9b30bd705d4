import { expect, test } from '@playwright/test';
import { cellsOf, corpus, expectAccessibleEverywhere, total } from './support/corpus';
import { visit } from './support/journey';

const SIX = ['ibk', 'c45', 'part', 'naive-bayes', 'oner', 'kernel-density'];

function meanRank(id, among, score) {
  const rankOn = ({ results }) =>
    1 +
    total(
      among
        .filter((other) => other !== id)
        .map((other) => (1 + Math.sign(results[other][score] - results[id][score])) / 2),
    );
  return total(corpus.map(rankOn)) / corpus.length;
}

test('ranks and wins are those of the corpus, for the algorithms and metric chosen', async ({ page }) => {
  await visit(page, '/algorithms');
  await expect(page.getByRole('heading', { level: 3 })).toHaveCount(Object.keys(corpus[0].results).length);
  await expect(page.locator('#c45')).toContainText(
    `Mean rank${meanRank('c45', Object.keys(corpus[0].results), 'accuracy').toFixed(2)}`,
  );
  const beats = (a, b) => corpus.filter(({ results }) => results[a].accuracy > results[b].accuracy).length;
  const matchUps = page.locator('#head-to-head').getByRole('table');
  const column = (await matchUps.getByRole('rowheader').allTextContents()).indexOf('OneR');
  await expect(cellsOf(matchUps, 'C4.5').nth(column)).toHaveText(String(beats('c45', 'oner')));

  const tuned = corpus.filter((dataset) => dataset.tuned.svm);
  const gain =
    total(tuned.map((dataset) => 100 * (dataset.tuned.svm.accuracy - dataset.results.svm.accuracy))) /
    tuned.length;
  await page.locator('#tuning').getByText('The numbers').click();
  const shown = await cellsOf(page.locator('#tuning'), 'Support vector machine').first().textContent();
  expect(Number(shown)).toBeCloseTo(gain, 2);

  await page.getByRole('radio', { name: 'Smith’s six' }).check();
  await page.getByRole('radio', { name: 'Balanced accuracy' }).check();
  await page.waitForURL('/algorithms?algorithms=smith&metric=balanced-accuracy');
  await expect(page.locator('#c45')).toContainText(
    `Mean rank${meanRank('c45', SIX, 'balancedAccuracy').toFixed(2)}`,
  );
  // Demšar's table gives 2.850 for six algorithms.
  await expect(page.locator('#ranks')).toContainText(
    `Critical difference ${(2.85 * Math.sqrt(7 / corpus.length)).toFixed(2)}`,
  );
  await expect(page.locator('#tuning')).toContainText('No tuned results');
});

test('the page is accessible', async ({ page }) => {
  await visit(page, '/algorithms');
  await page.getByText('Its clearest wins and losses').first().click();
  await page.getByText('The numbers').first().click();
  await expectAccessibleEverywhere(page);
});
