// Usage: npm run check:install -- [tarball] [git]
// Installs the package outside the checkout, as a user would, and has it do the main job.
// The tarball holds the working tree, and the git URL the last commit.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { candidatesOf } from '@/lib/analysis/candidates';
import { runOn } from '@/test/app';
import { Client } from '@/test/client';
import { ROOT, run } from './checks/run';
import { doneResults, emptyFolder, runScenarios, serve } from './faults/scenario';

async function assertPagesLoad(api: Client, paths: string[]): Promise<void> {
  for (const path of paths) {
    const response = await api.send('GET', path);
    assert.equal(response.status, 200, path);
    const assets = new Set((await response.text()).match(/\/_next\/static\/[^"\\]+/g));
    assert(assets.size > 0, `${path} has no scripts.`);
    for (const asset of assets) assert.equal((await api.send('HEAD', asset)).status, 200, asset);
  }
}

/** A strictly typed program compiles against the package's own types, and runs. */
async function assertLibraryWorks(project: string, sample: string): Promise<void> {
  const program = `import { loadModel, train } from 'whichfit';
    await (await train(${JSON.stringify(sample)}, { target: 'Species', algorithm: 'c45' })).save('penguins.model');
    const label: string = (await (await loadModel('penguins.model')).predict(${JSON.stringify(sample)}))[0].label;
    // @ts-expect-error The options are typed.
    void (() => train('', { metric: 'none' }));
    console.log(label);`;
  await writeFile(join(project, 'use.mts'), program);
  await run(project, join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'use.mts');
  assert.match(await run(project, process.execPath, 'use.mjs'), /Adelie/);
}

async function checkInstalled(source: string): Promise<void> {
  const project = await emptyFolder();
  await writeFile(join(project, 'package.json'), '{"private":true}');
  await run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  const bin = join(project, 'node_modules/.bin/whichfit');
  const sample = join(project, 'node_modules/whichfit/public/samples/penguins.csv');
  assert.match(await run(project, bin, 'recommend', sample, '--target', 'Species'), /Species/);

  await assertLibraryWorks(project, sample);

  const place = { dataDir: await emptyFolder() };
  const token = ['add', 'token'].map((action) =>
    runOn(place, ['account', action, 'ann@example.org'], { bin, input: 'a long password' }),
  )[1];
  const app = await serve(place, { bin, args: ['--url', 'http://127.0.0.1'] });
  const api = new Client(app.url).withToken(token);
  const file = await readFile(sample);
  const report = await api.analyse(file, { name: 'penguins.csv', target: 'Species' });
  assert.equal(doneResults(report).length, candidatesOf({}).length);
  assert(report.recommendation && report.verdict);
  const predicted = await api.send('POST', `/api/analyses/${report.analysisId}/results/svm/predict`, file);
  assert.match(await predicted.text(), /predicted_Species/);
  await assertPagesLoad(api, [
    '/',
    `/datasets/${report.id}`,
    '/corpus',
    '/algorithms',
    '/evidence',
    '/regression',
  ]);
  await api.json('GET', '/api/openapi.json');
}

await runScenarios(
  {
    async tarball() {
      const folder = await emptyFolder();
      const [{ filename }] = JSON.parse(
        await run(ROOT, 'npm', 'pack', '--json', '--pack-destination', folder),
      );
      await checkInstalled(join(folder, filename));
    },
    git: () => checkInstalled(`git+${pathToFileURL(ROOT).href}`),
  },
  process.argv.slice(2),
);
