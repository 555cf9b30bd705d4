import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT, run } from './run';

/** Builds an earlier commit's commands and API, once, under .cache. Returns its command. */
export async function buildRelease(commit: string): Promise<string> {
  const hash = (await run(ROOT, 'git', 'rev-parse', '--short', `${commit}^{commit}`)).trim();
  const folder = join(ROOT, '.cache/releases', hash);
  const [bin, built] = [join(folder, 'bin/whichfit.js'), join(folder, 'built')];
  if (existsSync(built)) return bin;

  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await run(ROOT, 'git', 'archive', '--output', join(folder, 'source.tar'), hash);
  await run(folder, 'tar', '-xf', 'source.tar');
  // Its pages are most of the build, and write no data.
  for (const name of await readdir(join(folder, 'app'))) {
    if (name !== 'api') await rm(join(folder, 'app', name), { recursive: true });
  }
  // Hard links take no time, and its build then installs only the packages whose versions differ. npm replaces a
  // package's files without writing into them, but for this list.
  await run(ROOT, 'cp', '-al', 'node_modules', folder);
  await rm(join(folder, 'node_modules/.package-lock.json'), { force: true });
  await run(folder, process.execPath, 'scripts/build.js');
  await writeFile(built, '');
  return bin;
}
