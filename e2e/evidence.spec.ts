import { expect, test } from '@playwright/test';
import { cellsOf, expectAccessibleEverywhere, parseCsv, readShipped } from './support/corpus';
import { button, download, visit } from './support/journey';

const { studies, replications } = JSON.parse(readShipped('evidence.json'));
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
}

test('each choice of algorithms, datasets and metric shows its own study', async ({ page }) => {
  await visit(page, '/evidence');
  const record = page.locator('#record');
  await expectStudy(page, 'all', 'all');
  await page.getByLabel('Metric').selectOption('auc');
  await page.waitForURL('/evidence?metric=auc');
  await expectStudy(page, 'all', 'all', 'auc');
  await record.getByRole('radio', { name: 'Uddin’s five' }).check();
  await page.waitForURL('/evidence?algorithms=uddin');
  await expectStudy(page, 'uddin', 'all');
});

test('Figure 1 and Table 2 are found at once, agree with each other, and download as shown', async ({
  page,
}) => {
  await visit(page, '/evidence');
  const entry = page.getByRole('link', { name: 'Figure 1' });
  await expect(entry).toBeInViewport();
  await entry.click();
  await expect(page.locator('#figure-1')).toBeInViewport();
  await page.getByRole('radio', { name: 'Voting for winners' }).check();
  await page.waitForURL('/evidence?network=vote');

  const { networks, averageRank, chance } = replications.find(
    ({ algorithmSet, population }) => algorithmSet === 'smith' && population === 'classic',
  );
  const ours = [networks.vote.heldOut, networks.vote.protocol];
  const figure = await download(
    page,
    page.locator('#figure-1').getByRole('button', { name: 'Download CSV' }),
  );
  expect(figure.name).toBe('whichfit-figure-1_algorithms-smith_datasets-classic_network-vote.csv');
  expect(
    parseCsv(figure.text).flatMap((row) => (row.k === '1' ? Number(row['Best found (%)']) : [])),
  ).toEqual(
    [...ours.map(({ topK }) => topK.value[0]), 0.77, averageRank[0], chance[0]].map((share) => 100 * share),
  );

  const table = page.locator('#table-2');
  const c45 = ours.flatMap(({ winners }) => {
    const { actual, classified, accuracy } = winners.find(({ algorithm }) => algorithm === 'c45');
    return [...[actual, classified].map((count) => String(Number(count.toFixed(1)))), percent(accuracy)];
  });
  await expect(cellsOf(table, 'C4.5')).toHaveText([...c45, '15', '7', '47%']);
  await expect(cellsOf(table, 'All, with ties shared').last()).toHaveText('74%');
  await expect(cellsOf(table, 'As in Figure 1').nth(5)).toHaveText(percent(ours[1].topK.value[0]));
  const rows = parseCsv((await download(page, button(page, 'Download Table 2'))).text);
  expect(rows.filter((row) => row.Algorithm === 'C4.5').map((row) => Number(row.Classified))).toEqual([
    ...ours.map(({ winners }) => winners[1].classified),
    7,
  ]);

  await page
    .locator('#paper')
    .getByRole('radio', { name: /Whole corpus/ })
    .check();
  await page.waitForURL('/evidence?paperDatasets=all&network=vote');
});

test('a link reaches the reliability chart, and the page is accessible', async ({ page }) => {
  await visit(page, '/evidence#reliability');
  await expect(page.getByLabel('Reliability of the stated chances')).toBeInViewport();
  await expectAccessibleEverywhere(page);
});
