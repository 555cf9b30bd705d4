import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { runOn, startApp } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { temporaryPlace } from '@/test/place';
import { corpus, parseCsv } from './support/corpus';
import { button, chooseFile, download, expectAccessible, visit } from './support/journey';

const [ANN, BEN, PASSWORD] = ['ann@example.org', 'ben@example.org', 'a long password'];
const WITH_ACCOUNTS = { args: ['--url', 'http://127.0.0.1'] };
const MINE = '/api/corpus/mine';
const TWO_CLASS = corpus.filter(({ metaFeatures }) => metaFeatures.classes === 2).length;
const NAMES = ['<i>march.csv', 'april.csv', 'may.csv'];
const places = [];
let app, ann, ben, reports;

test.describe.configure({ mode: 'serial' });

const analyse = (client, seed, name = 'new.csv') =>
  client.analyse(generatedCsv(60, 3, seed), { name, algorithms: 'oner', recommender: 'pnn' });
const text = async (client, path) =>
  (await (await client.send('GET', path)).text()).replaceAll('<!-- -->', '');
const fitted = async (client) =>
  Number(/Least squares on (\d+) datasets/.exec(await text(client, '/regression'))[1]);
const titlesOf = ({ recommendation }) => recommendation.neighbours.map(({ title }) => title);

async function start(place) {
  app = await startApp(place, WITH_ACCOUNTS);
  return new Client(app.url);
}

async function openAs(page, { headers }, path) {
  const [name, value] = headers.cookie.split(/=(.*)/);
  await page.context().addCookies([{ name, value, url: app.url }]);
  await visit(page, app.url + path);
}

test.beforeAll(async () => {
  places.push(await temporaryPlace());
  for (const email of [ANN, BEN]) runOn(places[0], ['account', 'add', email], { input: PASSWORD });
  const stranger = await start(places[0]);
  [ann, ben] = await Promise.all([ANN, BEN].map((email) => stranger.signIn(email, PASSWORD)));
  reports = await Promise.all(NAMES.map((name, seed) => analyse(ann, seed, name)));
});

test.afterAll(async () => {
  await app?.stop();
  await Promise.all(places.map((place) => place.remove()));
});

test("added tables change their owner's regression and nearest datasets, and nobody else's", async ({
  page,
}) => {
  const before = await analyse(ben, 9);
  await openAs(page, ann, `/datasets/${reports[0].id}`);
  await button(page, 'Add to my corpus').click();
  await expect(page.locator('#my-corpus').getByRole('status')).toContainText('In your corpus');
  await page.getByRole('link', { name: 'your corpus', exact: true }).click();
  await page.getByLabel('Choose all').check();
  await button(page, 'Add to my corpus').click();
  await expect(page.locator('#entries').getByText('In your corpus', { exact: true })).toHaveCount(3, {
    timeout: 90_000,
  });
  await expectAccessible(page);

  const [hers, his] = [await analyse(ann, 9), await analyse(ben, 9)];
  expect(titlesOf(hers)).toEqual(expect.arrayContaining(NAMES));
  expect({ ...his.recommendation, seconds: 0 }).toEqual({ ...before.recommendation, seconds: 0 });
  expect([await fitted(ann), await fitted(ben)]).toEqual([TWO_CLASS + 3, TWO_CLASS]);
  for (const path of ['/corpus', '/corpus/mine', `/corpus/${reports[1].analysisId}`, `${MINE}/table`])
    expect([
      path,
      ...(await Promise.all(
        [ann, ben].map(async (client) => (await text(client, path)).includes('april.csv')),
      )),
    ]).toEqual([path, true, false]);
  expect(await text(ann, '/api/corpus')).not.toContain('april.csv');
  expect(
    (await ben.send('POST', `${MINE}/entries`, JSON.stringify({ analyses: [hers.analysisId] }))).status,
  ).toBe(404);
  expect((await ben.send('DELETE', `${MINE}/entries/${reports[0].analysisId}`)).status).toBe(404);

  const again = await analyse(ann, 1, 'a copy.csv');
  expect(again.recommendation).toMatchObject({ corpusMatch: { title: 'april.csv' }, corpus: { own: 2 } });
  await visit(page, `${app.url}/datasets/${hers.id}`);
  await expect(page.getByText(/This table is most like your .*\.csv/)).toBeVisible();
});

test('the switch chooses whose datasets are studied, and too few give a message', async ({ page }) => {
  await openAs(page, ann, '/evidence?algorithms=uddin');
  await expect(page.locator('#answer')).toContainText(`of ${corpus.length + 3} datasets`, {
    timeout: 90_000,
  });
  await page.getByRole('radio', { name: 'Mine (3)' }).check();
  await expect(page.locator('#record')).toContainText('at least 8 unrelated ones, and this selection has 3');
  expect(await text(ann, '/regression')).toContain('needs at least 9 datasets');
  expect(await text(ann, '/algorithms')).toContain('over 3 datasets');
  expect((await analyse(ann, 8)).recommendation.corpus.note).toContain('shipped datasets were used too');
  await page.getByRole('radio', { name: `Shipped (${corpus.length})` }).check();
  await expect(page.locator('#answer')).toContainText(`of ${corpus.length} datasets`);
  expect((await analyse(ann, 8)).recommendation.corpus.own).toBe(0);
  await ann.json('PATCH', MINE, '{"source":"both"}');
});

test('scores on the downloaded folds are imported, and stand beside ours', async ({ page }) => {
  await openAs(page, ann, `/datasets/${reports[1].id}`);
  await page.getByRole('tab', { name: 'Export' }).click();
  const folds = await download(page, button(page, 'Download the folds'));
  const rows = parseCsv(folds.text);
  expect([folds.name, rows.map((row) => row.class)]).toEqual([
    'april-folds.csv',
    parseCsv(generatedCsv(60, 3, 1)).map((row) => row.class),
  ]);
  expect(
    rows.filter((row) => row.fold === '2' && row.fold2 === 'test' && row.fold1 === 'train'),
  ).toHaveLength(12);

  await visit(page, `${app.url}/corpus/mine`);
  await chooseFile(page, 'scores.csv', 'dataset,algorithm,accuracy\napirl,Oracle,1');
  await expect(page.locator('#imports').getByRole('alert')).toContainText('no dataset called "apirl"');
  const scored = [...NAMES, ...corpus.slice(0, 30).map(({ id }) => id)];
  await chooseFile(
    page,
    'scores.csv',
    `dataset,algorithm,accuracy\n${scored.map((name, index) => `${name},=<b>Oracle,${1 - (index % 2) / 1e4}`).join('\n')}`,
  );
  await page.getByRole('link', { name: 'Compare' }).click();
  await expect(
    page.getByText('=<b>Oracle (imported) has the best mean rank for accuracy over 33 datasets'),
  ).toBeVisible();
  const ranks = await download(page, page.locator('#ranks').getByRole('button', { name: 'Download CSV' }));
  expect(parseCsv(ranks.text)[0].Algorithm).toBe("'=<b>Oracle (imported)");
  expect(await text(ann, '/regression')).toContain('Oracle (imported)');
  expect(await text(ben, '/algorithms')).not.toContain('Oracle');
});

test('it all survives a restart, a backup, an upgrade and an heir, and goes when it is deleted', async () => {
  const [mine, table] = [await ann.json('GET', MINE), await text(ann, `${MINE}/table`)];
  await app.stop();
  ann = new Client((await start(places[0])).url, ann.headers);
  expect([await ann.json('GET', MINE), await text(ann, `${MINE}/table`)]).toEqual([mine, table]);
  await app.stop();

  places.push(await temporaryPlace());
  const file = join(places[0].dataDir, 'all.backup');
  runOn(places[0], ['backup', file]);
  // As if an earlier engine, without OneR, had computed the entries.
  const earlier = gunzipSync(readFileSync(file))
    .toString()
    .replace(/^corpus_entries\t.*/m, (line) =>
      line.replaceAll('oner', 'gone').replace(/"revisions":"\w+"/g, '"revisions":"old"'),
    );
  expect(earlier).toContain('"revisions":"old"');
  writeFileSync(file, gzipSync(earlier));
  runOn(places[1], ['restore', file]);
  runOn(places[1], ['account', 'remove', ANN, '--heir', BEN]);
  ben = await (await start(places[1])).signIn(BEN, PASSWORD);
  await expect.poll(() => ben.json('GET', MINE)).toEqual(mine);
  const untimed = (csv) => parseCsv(csv).map((row) => ({ ...row, 'oner.seconds': null }));
  expect(untimed(await text(ben, `${MINE}/table`))).toEqual(untimed(table));

  await ben.send('DELETE', `/api/datasets/${reports[1].id}`);
  await ben.send('DELETE', `${MINE}/entries/${reports[2].analysisId}`);
  expect(await ben.json('GET', MINE)).toMatchObject({
    entries: [{ title: NAMES[0] }],
    imports: [{ datasets: 31 }],
  });
  await ben.send('DELETE', `${MINE}/imports/${mine.imports[0].id}`);
  expect(await fitted(ben)).toBe(TWO_CLASS + 1);
});

test('scores can be imported for a table that is still being computed', async () => {
  const { analysisId } = await analyse(ben, 7, 'june.csv');
  await ben.json('POST', `${MINE}/entries`, JSON.stringify({ analyses: [analysisId] }));
  const { imports } = await ben.json(
    'POST',
    `${MINE}/imports`,
    'dataset,algorithm,accuracy\njune.csv,Early,1',
  );
  expect(imports).toMatchObject([{ name: 'Early', datasets: 1 }]);
});
