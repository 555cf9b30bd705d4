import { expect, test } from '@playwright/test';
import { operations } from '@/lib/server/api/operations';
import { runOn, startApp } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { temporaryPlace } from '@/test/place';
import { button, expectAccessible, heading, visit } from './support/journey';
import { httpsProxy } from './support/proxy';

const [ANN, BEN, PASSWORD] = ['ann@example.org', 'ben@example.org', 'a long password'];
const FILE = generatedCsv(80, 4).replaceAll('yes', 'private-cell');
const QUERY = { name: 'private-name.csv', target: 'class', algorithms: 'decision-tree' };
const BODIES = new Map([
  ['renameDataset', '{"name":"taken"}'],
  ['predict', FILE],
  ['predictWithModel', FILE],
  ['cleanRows', FILE],
]);
let place, app, proxy, report, stranger, ann, ben, annsToken, annsModel;

test.describe.configure({ mode: 'serial' });

test.beforeAll(async () => {
  place = await temporaryPlace();
  app = await startApp(place);
  report = await new Client(app.url).analyse(FILE, QUERY);
  await app.stop();
  expect(runOn(place, ['account', 'add', ANN], { input: PASSWORD })).toContain('Datasets inherited: 1');
  expect(runOn(place, ['account', 'add', BEN], { input: PASSWORD })).not.toContain('inherited');
  app = await startApp(place, { args: ['--host', '0.0.0.0', '--log-level', 'debug'] });
  stranger = new Client(app.url);
  [ann, ben] = await Promise.all([ANN, BEN].map((email) => stranger.signIn(email, PASSWORD)));
  annsToken = await ann.json('POST', '/api/tokens', '{"name":"script"}');
  annsModel = await ann.json('GET', `/api/analyses/${report.analysisId}/results/best/model`);
});

test.afterAll(async () => {
  proxy?.close();
  await app?.stop();
  await place?.remove();
});

/** Each operation's status, when it is aimed at Ann's things. */
async function statuses(client, chosen) {
  const ids = {
    datasets: report.id,
    analyses: report.analysisId,
    models: annsModel.id,
    tokens: annsToken.id,
    samples: 'penguins',
  };
  const found = {};
  for (const [name, { method, path }] of Object.entries(operations).filter(([, each]) => chosen(each))) {
    const address = path.replace('{id}', ids[path.split('/')[2]]).replace('{algorithm}', 'decision-tree');
    const response = await client.send(method.toUpperCase(), address, BODIES.get(name));
    expect(await response.text().then((text) => !response.ok && text.includes('private'))).toBe(false);
    found[name] = response.status;
  }
  return found;
}

const isOwned = ({ path }) => path.includes('{id}') && !path.includes('samples');

test('a stranger is refused by every route that is not open', async () => {
  const open = Object.keys(operations).filter((name) => operations[name].open);
  expect(open).toEqual(['signIn', 'signOut', 'downloadCorpus', 'getHealth', 'getOpenApi']);
  const forged = new Client(app.url, { cookie: `${ann.headers.cookie.split('=')[0]}=made.up` });
  for (const client of [stranger, stranger.withToken('wf_made_up'), forged]) {
    const found = await statuses(client, (operation) => !operation.open);
    expect(Object.entries(found).filter(([, status]) => status !== 401)).toEqual([]);
  }
  expect((await stranger.send('POST', '/api/auth/sign-up/email', '{}')).status).toBe(404);
});

test("another user finds nothing of Ann's, on any route or page", async () => {
  const bensToken = (await ben.json('POST', '/api/tokens', '{"name":"his"}')).token;
  for (const client of [ben, stranger.withToken(bensToken)]) {
    const found = await statuses(client, isOwned);
    expect(found.followDataset).toBe(404);
    expect(Object.keys(found).filter((name) => found[name] !== 404)).toEqual(
      client === ben ? [] : ['revokeToken'],
    );
    expect(await client.list()).toEqual([]);
  }
  const own = await ben.upload(generatedCsv(20, 3), { start: 'false' });
  for (const path of [`/api/datasets/${own}`, `/api/datasets/${own}/events`])
    expect((await ben.send('GET', `${path}?analysis=${report.analysisId}`)).status).toBe(404);

  const dataset = `/datasets/${report.id}`;
  for (const path of [
    '/',
    '/corpus',
    dataset,
    `${dataset}/setup`,
    `${dataset}/report`,
    `/models/${annsModel.id}`,
  ]) {
    const seen = async (client) => (await (await client.send('GET', path)).text()).includes('private-name');
    expect([path, await seen(ann), await seen(ben), await seen(stranger)]).toEqual([
      path,
      true,
      false,
      false,
    ]);
  }
  expect(await ann.report(report.id)).toEqual(report);

  const file = await (await ann.send('GET', `/api/models/${annsModel.id}/file`)).arrayBuffer();
  const uploaded = `/api/models/${(await ann.json('POST', '/api/models', file)).id}`;
  expect([(await ann.send('GET', uploaded)).status, (await ben.send('GET', uploaded)).status]).toEqual([
    200, 404,
  ]);
  expect(await ben.json('GET', '/api/models')).toEqual({ models: [] });
});

test('a token does what its owner can, but for managing tokens', async () => {
  const script = stranger.withToken(annsToken.token);
  const found = await statuses(script, (each) => isOwned(each) && each.method !== 'delete');
  expect(Object.entries(found).filter(([, status]) => status >= 300)).toEqual([]);
  expect(Object.keys(found).length).toBeGreaterThan(10);
  expect((await script.send('POST', '/api/tokens', '{"name":"more"}')).status).toBe(403);
});

test('signing in, a token and signing out, in the browser', async ({ page }) => {
  const askedFor = `${app.url}/datasets/${report.id}/setup?analysis=${report.analysisId}#options=%7B%22seed%22%3A5%7D`;
  await visit(page, askedFor);
  await expect(heading(page, 'Sign in to WhichFit')).toBeVisible();
  await page.getByLabel('Email address').fill(ANN);
  await page.getByLabel('Password').fill('not the password');
  await button(page, 'Sign in').click();
  await expect(page.getByText('The email address or the password is wrong.')).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Password').fill(PASSWORD);
  await button(page, 'Sign in').click();
  await page.waitForURL(askedFor);
  const [cookie] = await page.context().cookies();
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: 'Lax' });

  const onward = await page.request.get(`${app.url}/sign-in?next=//other.example`, { maxRedirects: 0 });
  expect(onward.headers().location).toBe('/');
  await visit(page, app.url);
  await page.getByRole('link', { name: 'Account' }).click();
  await page.getByLabel('What is it for?').fill('<b>nightly</b>');
  await button(page, 'Create token').click();
  const script = stranger.withToken(await page.getByLabel('New token').innerText());
  expect(await script.list()).toHaveLength(1);
  await expectAccessible(page);
  await button(page, 'Revoke <b>nightly</b>').click();
  await expect(page.getByText('<b>nightly</b>')).toBeHidden();
  await expect(script.list()).rejects.toThrow('401');

  const otherTab = await page.context().newPage();
  await visit(otherTab, askedFor);
  await expect(otherTab.getByLabel('Role of x1')).toBeVisible();
  await button(page, 'Sign out').click();
  await expect(heading(page, 'Sign in to WhichFit')).toBeVisible();
  await otherTab.getByLabel('Role of x1').selectOption('Left out');
  await expect(otherTab.getByText('You have been signed out. Sign in to go on')).toBeVisible();
  expect(decodeURIComponent(otherTab.url())).toMatch(/next=.*\/setup.*"ignore":\["x1"\]/);
  await expect(new Client(app.url, { cookie: `${cookie.name}=${cookie.value}` }).list()).rejects.toThrow(
    '401',
  );
});

test('sign-in is limited, whatever address the client claims', async () => {
  const attempt = (index, password) =>
    new Client(app.url, { 'x-forwarded-for': `192.0.2.${index}` }).signIn(ANN, password);
  for (let index = 0; index < 10; index++) await expect(attempt(index, 'a guess')).rejects.toThrow(/401|429/);
  await expect(attempt(10, PASSWORD)).rejects.toThrow('429');
});

test('the log holds no cells, names or secrets', () => {
  expect(app.log.filter(({ msg }) => msg === 'request').length).toBeGreaterThan(100);
  const cookie = ann.headers.cookie.split('=')[1].slice(0, 20);
  for (const secret of ['private-', PASSWORD, ANN, annsToken.token, cookie])
    expect(app.output).not.toContain(secret);
});

test('a new password ends sessions and tokens, and removal keeps datasets', async () => {
  await app.stop();
  expect(() => runOn(place, ['account', 'password', ANN], { input: 'short' })).toThrow(
    'from 10 to 128 characters',
  );
  runOn(place, ['account', 'password', ANN], { input: 'another password' });
  expect(() => runOn(place, ['account', 'remove', BEN])).toThrow('has datasets');
  runOn(place, ['account', 'remove', BEN, '--heir', ANN]);
  const token = runOn(place, ['account', 'token', ANN]);
  proxy = await httpsProxy(() => app.url);
  app = await startApp(place, { args: ['--url', proxy.url, '--proxies', '127.0.0.1'] });
  for (const { headers } of [ann, ben, stranger.withToken(annsToken.token)])
    await expect(new Client(app.url, headers).list()).rejects.toThrow('401');
  expect(await new Client(app.url).withToken(token).list()).toHaveLength(2);
});

test('behind an HTTPS proxy, people sign in and change their own password', async ({ browser }) => {
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  // The address that used up its attempts above is the proxy's, and does not count against its clients.
  const client = new Client(app.url, { 'x-forwarded-for': '192.0.2.200' });
  const elsewhere = await client.signIn(ANN, 'another password');
  const script = client.withToken((await elsewhere.json('POST', '/api/tokens', '{"name":"old"}')).token);

  await visit(page, `${proxy.url}/account`);
  await page.getByLabel('Email address').fill(ANN);
  await page.getByLabel('Password').fill('another password');
  await button(page, 'Sign in').click();
  await page.waitForURL(`${proxy.url}/account`);
  const [cookie] = await page.context().cookies();
  expect(cookie).toMatchObject({ secure: true, httpOnly: true });
  expect((cookie.expires - Date.now() / 1000) / 86_400).toBeCloseTo(30, 1);

  await visit(page, `${proxy.url}/account`);
  for (const [current, next, again, answer] of [
    ['a wrong guess', 'a third password', 'a third password', 'The current password is wrong.'],
    ['another password', 'short', 'short', 'from 10 to 128 characters'],
    ['another password', 'a third password', 'a slip', 'The two new passwords differ'],
    ['another password', 'a third password', 'a third password', 'Your password has been changed.'],
  ]) {
    await page.getByLabel('Current password').fill(current);
    await page.getByLabel('New password').fill(next);
    await page.getByLabel('The new one again').fill(again);
    await button(page, 'Change password').click();
    await expect(page.getByText(answer)).toBeVisible();
  }
  await page.reload();
  await expect(heading(page, 'Account')).toBeVisible();
  for (const ended of [elsewhere, script]) await expect(ended.list()).rejects.toThrow('401');
  await expect(client.signIn(ANN, 'another password')).rejects.toThrow('401');
  expect(await (await client.signIn(ANN, 'a third password')).list()).toHaveLength(2);
  await page.close();
});
