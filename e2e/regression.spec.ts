import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { Client, generatedCsv } from '@/test/client';
import { cellsOf, corpus, expectAccessibleEverywhere, parseCsv } from './support/corpus';
import { button, download, expectAccessible, visit } from './support/journey';
import { leastSquares } from './support/least-squares';

const FIVE = ['decision-tree', 'random-forest', 'svm', 'logistic-regression', 'knn'];
const twoClass = corpus.filter(({ metaFeatures }) => metaFeatures.classes === 2);
const features = (prefix) => [
  'attributes',
  'instances',
  'classRatio',
  ...['Mean', 'Sd', 'Skewness', 'Kurtosis'].map((name) => prefix + name),
];
const PAPER = {
  datasets: twoClass,
  measures: features('scaled'),
  score: ({ results }, id) => results[id].accuracy,
};

const radio = (page, name) => page.getByRole('radio', { name, exact: true });

async function settled(page, parameter) {
  await page.waitForURL((url) => url.search.includes(parameter));
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
}

async function downloadedTable(page) {
  return parseCsv((await download(page, button(page, 'Download the table'))).text);
}

/** Checks every slope of every algorithm in the download, and returns them as expected. */
async function expectFit(page, { datasets, measures, score, clustered }) {
  await expect(page.locator('#table')).toContainText(`Least squares on ${datasets.length} datasets`);
  const rows = (await downloadedTable(page)).filter(({ term }) => term !== 'constant');
  const expected = FIVE.flatMap((algorithm) =>
    leastSquares(
      measures.map((id) => datasets.map(({ metaFeatures }) => metaFeatures[id])),
      datasets.map((dataset) => 100 * score(dataset, algorithm)),
      clustered ? datasets.map(({ family }) => family) : undefined,
    ).map((slope, j) => ({ algorithm, term: measures[j], slope })),
  );
  expect(rows.map(({ algorithm, term }) => [algorithm, term])).toEqual(
    expected.map(({ algorithm, term }) => [algorithm, term]),
  );
  const wrong = expected.flatMap(({ algorithm, term, slope }, index) =>
    Object.entries(slope)
      .filter(([key, value]) => !(Math.abs(rows[index][key] - value) <= 1e-8 * Math.abs(value) + 1e-13))
      .map(([key, value]) => `${algorithm} ${term} ${key}: ${rows[index][key]}, not ${value}`),
  );
  expect(wrong).toEqual([]);
  return { rows, slopes: expected.map(({ slope }) => slope) };
}

test('each of the paper’s switches gives the fit that it names', async ({ page }) => {
  await visit(page, '/regression');
  const { slopes } = await expectFit(page, PAPER);
  const shown = cellsOf(page.getByRole('table', { name: 'Coefficients for Decision tree' }), 'Class ratio');
  await expect(shown.nth(2)).toHaveText(slopes[2].beta.toFixed(3));
  await expect(shown.nth(3)).toHaveText(slopes[2].t.toFixed(2));
  await expect(page.locator('#findings')).toContainText(`across ${twoClass.length} datasets`);

  const view = { ...PAPER, measures: features('weighted') };
  await radio(page, 'PCA-weighted').check();
  await settled(page, 'predictors=weighted');
  await expectFit(page, view);

  await page.getByLabel('Without imbalanced datasets').check();
  await page.getByLabel('Without those ruled by one attribute').check();
  await settled(page, 'ruled=drop');
  view.datasets = twoClass.filter(
    ({ metaFeatures, results }) => metaFeatures.minClassPct >= 25 && results.oner.accuracy < 0.95,
  );
  await expectFit(page, view);

  await page.getByLabel('One dataset a family').check();
  await settled(page, 'family=one');
  view.datasets = view.datasets.filter(
    (dataset, _, all) => !all.some(({ family, id }) => family === dataset.family && id < dataset.id),
  );
  await radio(page, 'Raw').check();
  await settled(page, 'scale=raw');

  await visit(page, page.url());
  await expect(radio(page, 'Raw')).toBeChecked();
  await expect(page.locator('#coefficients').getByText('Coefficient B')).toHaveCount(7);
  await expectFit(page, view);
  await button(page, 'Back to the paper’s method').click();
  await expect(page).toHaveURL('/regression');
});

test('influential datasets are shown, and the fit is offered without them and on a log scale', async ({
  page,
}) => {
  await visit(page, '/regression');
  const influential = await page
    .getByRole('table', { name: 'Influential datasets' })
    .getByRole('rowheader')
    .allTextContents();
  const kurtosis = ({ metaFeatures }) => metaFeatures.scaledKurtosis;
  expect(influential[0]).toBe(twoClass.toSorted((a, b) => kurtosis(b) - kurtosis(a))[0].title);
  await button(page, 'Fit without them').click();
  await settled(page, 'influential=drop');
  await expectFit(page, { ...PAPER, datasets: twoClass.filter(({ title }) => !influential.includes(title)) });

  await visit(page, '/regression?skewed=log&correction=holm');
  await expect(page.locator('#scatter')).toContainText('p\u00a0(Holm)');
  const transforms = Object.fromEntries(
    (await downloadedTable(page)).map((row) => [row.term, row.transform]),
  );
  expect(transforms).toMatchObject({ instances: 'log', classRatio: 'none', scaledKurtosis: 'signed-log' });
  const signedLog = (value) => Math.sign(value) * Math.log10(1 + Math.abs(value));
  const scales = { none: Number, log: Math.log10, 'signed-log': signedLog };
  const datasets = twoClass.map((dataset) => ({
    ...dataset,
    metaFeatures: Object.fromEntries(
      PAPER.measures.map((id) => [id, scales[transforms[id]](dataset.metaFeatures[id])]),
    ),
  }));
  await expectFit(page, { ...PAPER, datasets });
});

test('tuned results are fitted, and their absence is explained', async ({ page }) => {
  await visit(page, '/regression');
  await radio(page, 'Tuned').check();
  await settled(page, 'settings=tuned');
  const datasets = twoClass.filter(({ tuned }) => FIVE.every((id) => id in tuned));
  await expectFit(page, { ...PAPER, datasets, score: ({ tuned }, id) => tuned[id].accuracy });

  await page.getByText('Beyond the paper').click();
  await page.getByLabel('Algorithms', { exact: true }).selectOption('smith');
  await settled(page, 'algorithms=smith');
  await expect(page.getByText('no tuned results for these algorithms')).toBeVisible();
  await expectAccessible(page);
});

test('the switches beyond the paper give the fits that they name', async ({ page }) => {
  await visit(page, '/regression');
  await page.getByText('Beyond the paper').click();
  await page.getByLabel('Outcome', { exact: true }).selectOption('balanced-accuracy');
  await page.getByLabel('Standard errors').selectOption('clustered');
  await page.getByLabel('Correction for multiple tests').selectOption('holm');
  await settled(page, 'correction=holm');
  const { rows, slopes } = await expectFit(page, {
    ...PAPER,
    clustered: true,
    score: ({ results }, id) => results[id].balancedAccuracy,
  });
  const ascending = slopes.map(({ p }) => p).sort((a, b) => a - b);
  slopes.forEach(({ p }, index) => {
    const steps = ascending.filter((other) => other <= p).map((other, rank) => other * (35 - rank));
    expect(Number(rows[index].adjustedP)).toBeCloseTo(Math.min(1, Math.max(...steps)), 7);
  });

  await page.getByLabel('Outcome', { exact: true }).selectOption('relative-performance');
  await radio(page, 'Smith’s').check();
  await settled(page, 'predictors=smith');
  await expect(page.locator('#findings')).toContainText(/exactly collinear.*Numeric predictors/);
  const measures = (await downloadedTable(page))
    .filter(({ algorithm, term }) => algorithm === 'svm' && term !== 'constant')
    .map(({ term }) => term);
  expect(measures).toEqual(expect.arrayContaining(['cancor1', 'classEntropy', 'discretePct']));
  await expectFit(page, {
    measures,
    clustered: true,
    datasets: corpus.filter(({ metaFeatures }) => measures.every((id) => metaFeatures[id] != null)),
    score({ results }, id) {
      const errors = FIVE.map((other) => 1 - results[other].accuracy);
      const [least, most] = [Math.min(...errors), Math.max(...errors)];
      return most > least ? 1 - (1 - results[id].accuracy - least) / (most - least) : 1;
    },
  });
});

test('a coefficient leads to its datasets, with the user’s own among them', async ({ page, baseURL }) => {
  const [client, name] = [new Client(baseURL), `=${randomUUID()}`];
  const { id, results } = await client.analyse(generatedCsv(123, 3), {
    name,
    algorithms: 'decision-tree',
    recommender: 'pnn',
  });
  await visit(page, '/regression');
  await button(page, 'Rows').press('Enter');
  await settled(page, 'feature=instances&algorithm=decision-tree');
  const scatter = page.locator('#scatter');
  await expect(scatter.getByLabel('Feature', { exact: true })).toBeFocused();
  await expect(scatter.locator('svg a[href^="/corpus/"]')).toHaveCount(twoClass.length);
  await expect(scatter.locator(`svg a[href="/datasets/${id}"]`)).toHaveCount(1);
  const points = parseCsv((await download(page, scatter.getByRole('button', { name: 'Download CSV' }))).text);
  expect(points.find(({ Dataset }) => Dataset.endsWith(name))).toEqual({
    Dataset: `'${name}`,
    Rows: '123',
    'Accuracy (%)': String(100 * results[0].accuracy),
  });
  await client.send('DELETE', `/api/datasets/${id}`);

  await page.getByLabel('Coefficients of Class ratio').click({ position: { x: 250, y: 58 } });
  await expect(scatter.getByRole('heading')).toContainText('Class ratio and Support vector machine');
});

test('the chart downloads as a picture that stands alone', async ({ page }) => {
  await visit(page, '/regression');
  const chart = page.locator('#coefficients');
  await expect(chart.getByText('Standardised beta')).toHaveCount(7);
  const { name, text } = await download(page, chart.getByRole('button', { name: 'Download SVG' }));
  expect(name).toBe('whichfit-regression_algorithms-uddin_settings-default_predictors-plain.svg');
  expect(text).not.toContain('var(--');
  const words = await page.evaluate((svg) => {
    const picture = new DOMParser().parseFromString(svg, 'image/svg+xml');
    return picture.querySelector('parsererror')
      ? []
      : [...picture.querySelectorAll('text')].map(({ textContent }) => textContent);
  }, text);
  expect(words).toEqual(expect.arrayContaining(['Class ratio', 'Random forest', 'Not significant']));
});

test('a mistyped address shows the paper’s view, and the page is accessible', async ({ page }) => {
  await visit(page, '/regression?settings=best&feature=__proto__&algorithm=oner');
  await expect(radio(page, 'Default')).toBeChecked();
  await page.getByText('Beyond the paper').click();
  await expectAccessibleEverywhere(page);
});
