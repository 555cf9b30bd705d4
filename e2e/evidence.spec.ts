import { expect, test } from '@playwright/test';
import { cellsOf, expectAccessibleEverywhere, parseCsv, readShipped } from './support/corpus';
import { button, download, visit } from './support/journey';

const { studies } = JSON.parse(readShipped('evidence.json'));
const percent = (share) => `${(100 * share).toFixed(0)}%`;

async function expectStudy(page, algorithmSet, population, metric = 'accuracy') {
  const study = studies.find(
    (other) =>
      other.algorithmSet === algorithmSet && other.population === population && other.metric === metric,
  );
  const of = (id) => study.heldOut.find(({ recommender }) => recommender === id);
  await expect(page.locator('#answer')).toContainText(
    new RegExp(
      `first pick of ${study.algorithms.length} algorithms.* on ${percent(of('trials').withinPoint.value[0])} of ${study.datasets} datasets`,
    ),
  );
  const regret = of('forest').regret.value;
  await expect(cellsOf(page.locator('#recommenders'), 'Meta-feature forest').nth(2)).toHaveText(
    `${regret[0].toFixed(2)} / ${regret[2].toFixed(2)}`,
  );

  const figure = parseCsv(
    (await download(page, page.locator('#figure-1').getByRole('button', { name: 'Download CSV' }))).text,
  );
  expect(
    figure.filter(({ k }) => k === '1').map((row) => [row.Ranking, Number(row['Best found (%)'])]),
  ).toEqual([
    ['Held out', 100 * of('pnn').topK.value[0]],
    ['The paper’s protocol', 100 * study.paperProtocol.topK.value[0]],
    ['Published (six algorithms, 57 datasets)', 77],
    ['Average rank, held out', 100 * of('average-rank').topK.value[0]],
    ['Chance', 100 * study.chance.topK[0]],
  ]);
  return study;
}

test('each choice of algorithms, datasets and metric shows its own study', async ({ page }) => {
  await visit(page, '/evidence');
  await expectStudy(page, 'all', 'all');
  await page.getByLabel('Metric').selectOption('auc');
  await page.waitForURL('/evidence?metric=auc');
  await expectStudy(page, 'all', 'all', 'auc');
  await page.getByRole('radio', { name: 'Uddin’s five' }).check();
  await page.waitForURL('/evidence?algorithms=uddin');
  await expectStudy(page, 'uddin', 'all');

  await button(page, 'Use their six on the classic datasets').click();
  await page.waitForURL('/evidence?algorithms=smith&datasets=classic');
  const { heldOut, paperProtocol } = await expectStudy(page, 'smith', 'classic');
  const ours = [heldOut.find(({ recommender }) => recommender === 'pnn'), paperProtocol].flatMap(
    ({ winners }) => {
      const { actual, classified, accuracy } = winners.find(({ algorithm }) => algorithm === 'c45');
      return [...[actual, classified].map((count) => String(Number(count.toFixed(1)))), percent(accuracy)];
    },
  );
  await expect(cellsOf(page.locator('#table-2'), 'C4.5')).toHaveText([...ours, '15', '7', '47%']);
});

test('a link reaches the reliability chart, and the page is accessible', async ({ page }) => {
  await visit(page, '/evidence#reliability');
  await expect(page.getByLabel('Reliability of the stated chances')).toBeInViewport();
  await expectAccessibleEverywhere(page);
});
