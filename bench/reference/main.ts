// Fills the reference folder with the corpus files and the peers' answers on them. See docs/performance.md.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';
import { list } from '@/lib/cli/flags';
import { showProgress } from '@/lib/cli/progress';
import { InputError, messageOf } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import { selectEntries } from '@/lib/corpus/build';
import { obtainFile, writeWhole } from '@/lib/corpus/files';
import { readManifest } from '@/lib/corpus/manifest';
import { PEERS_ENVIRONMENT, peersPython } from '../support/peers';
import { corpusPath, isReady, MANIFEST, resultPath, SHARED } from '../support/reference';

const MARK = join(SHARED, 'made-by-npm-run-reference');

const { only, from } = new Command('npm run reference --')
  .description(`Fills the folder that WHICHFIT_REFERENCE_DIR names (now ${SHARED}), and resumes if stopped.`)
  .option('--only <a,b>', 'dataset ids (default: all)', list)
  .option('--from <folder>', "a local copy of the datasets (default: download from the manifest's addresses)")
  .parse()
  .opts<{ only?: string[]; from?: string }>();
const manifest = await readManifest(MANIFEST);
const wanted = selectEntries(manifest, only).filter((entry) => !isReady(entry));
const python = peersPython();

if (!existsSync(SHARED)) {
  mkdirSync(SHARED, { recursive: true });
  writeFileSync(MARK, '');
} else if (!existsSync(MARK)) {
  throw new InputError(
    'foreign-folder',
    `${SHARED} was not made by this command, so it is left alone. Set WHICHFIT_REFERENCE_DIR to a folder that does not exist yet.`,
  );
}

const tables = [];
for (const [index, entry] of wanted.entries()) {
  showProgress(`Fetching: ${index + 1}/${wanted.length} ${entry.id}`);
  const file = corpusPath(entry.file);
  try {
    if (!existsSync(file)) {
      const bytes = await obtainFile(entry, { from, cache: join(packageRoot(), '.cache/corpus') });
      await writeWhole(file, entry.url.endsWith('.gz') ? bytes : gzipSync(bytes));
    }
    const format = file.endsWith('.arff.gz') ? 'arff' : 'csv';
    tables.push({ ...entry, file, format, out: resultPath(entry.id) });
  } catch (error) {
    showProgress('');
    console.error(`${entry.id}: ${messageOf(error)}`);
  }
}
showProgress('');

if (tables.length > 0) {
  const { error } = spawnSync(python, [join(packageRoot(), 'bench/peers/reference.py')], {
    input: JSON.stringify(tables),
    env: PEERS_ENVIRONMENT,
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  if (error) console.error(`Could not run ${python} (${error.message}).`);
}

console.log(`${SHARED} has ${manifest.filter(isReady).length} of the corpus's ${manifest.length} datasets.`);
const failed = wanted.filter((entry) => !isReady(entry)).length;
if (failed > 0)
  throw new InputError('incomplete', `${failed} could not be added; see above. Run this again to retry.`);
