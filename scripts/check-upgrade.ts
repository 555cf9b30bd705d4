// Usage: npm run check:upgrade -- [COMMIT...]
// Builds each earlier commit (default: those in earlier-releases.txt), has it write a data folder and a backup, and
// opens both with this one.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DatasetReport } from '@/lib/server/views';
import { type Place, runOn } from '@/test/app';
import { Client, generatedCsv } from '@/test/client';
import { ROOT, run } from './checks/run';
import { doneResults, emptyFolder, runScenarios, scoresOf, serve } from './faults/scenario';

const FILE = generatedCsv(300, 5);
const QUERY = { name: 'earlier.csv', target: 'class' };

function releases(): string[] {
  return readFileSync(join(ROOT, 'scripts/earlier-releases.txt'), 'utf8').match(/^[^#\s]+/gm) ?? [];
}

/** Returns its command. */
async function build(commit: string): Promise<string> {
  const folder = await emptyFolder();
  await run(ROOT, 'git', 'clone', '--quiet', '--no-checkout', '.', folder);
  await run(folder, 'git', 'checkout', '--quiet', '--detach', commit);
  const lockOf = (root: string) => readFileSync(join(root, 'package-lock.json'), 'utf8');
  // With the same packages, a copy saves the build from installing them.
  if (lockOf(folder) === lockOf(ROOT)) await run(ROOT, 'cp', '-a', 'node_modules', folder);
  await run(folder, process.execPath, 'scripts/build.js');
  return join(folder, 'bin/whichfit.js');
}

async function assertUsable(place: Place, before: DatasetReport, unfinished: string): Promise<void> {
  const app = await serve(place);
  const api = new Client(app.url);
  const after = await api.report(before.id);
  assert.deepEqual([after.name, after.engineVersion], [before.name, before.engineVersion]);
  assert.deepEqual(scoresOf(after), scoresOf(before));
  assert.equal((await api.send('GET', `/datasets/${before.id}`)).status, 200);
  const predicted = await api.send('POST', `/api/analyses/${before.analysisId}/results/knn/predict`, FILE);
  assert.match(await predicted.text(), /predicted_class/);
  assert.equal(doneResults(await api.finished(unfinished)).length, doneResults(before).length);
  await app.stop();
}

async function checkUpgrade(commit: string): Promise<string> {
  const bin = await build(commit);
  const place = { dataDir: await emptyFolder() };
  const earlier = await serve(place, { bin });
  const api = new Client(earlier.url);
  const before = await api.analyse(FILE, QUERY);
  assert(doneResults(before).length > 0, `${commit} finished no algorithm.`);
  const unfinished = await api.upload(FILE, QUERY);
  await earlier.stop();
  const backup = join(await emptyFolder(), 'earlier.backup');
  const backsUp = (await run(ROOT, process.execPath, bin, '--help')).includes('backup');
  if (backsUp) runOn(place, ['backup', backup], { bin });
  await assertUsable(place, before, unfinished);
  if (!backsUp) return 'its data folder; it has no backup command';
  const restored = { dataDir: await emptyFolder() };
  runOn(restored, ['restore', backup]);
  await assertUsable(restored, before, unfinished);
  return 'its data folder and its backup';
}

const commits = process.argv.length > 2 ? process.argv.slice(2) : releases();
if (commits.length === 0) console.log('No version has been released. Name a commit to check it.');
await runScenarios(Object.fromEntries(commits.map((commit) => [commit, () => checkUpgrade(commit)])), []);
