import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './stamps.js';

export const ENTRIES = {
  main: 'lib/cli/main.ts',
  library: 'lib/library/index.ts',
  thread: 'lib/library/thread.ts',
  'database-thread': 'lib/store/embedded/thread.ts',
  'job-process': 'lib/jobs/process/entry.ts',
  'job-watchdog': 'lib/jobs/process/watchdog.ts',
};
const SELDOM_NEEDED = [
  'tinypool',
  'chardet',
  'yauzl',
  'saxen',
  'hyparquet',
  'hyparquet-compressors',
  '@uwdata/flechette',
];
const OTHER_COMMANDS = ['@/lib/server/*', './corpus-actions', './own-corpus-actions'];
const COMMON = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20' };

async function bundleModules(build) {
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const { metafile } = await build({
    ...COMMON,
    entryPoints: ENTRIES,
    outdir: 'dist',
    // Keeps the server out of what the file commands load.
    splitting: true,
    format: 'esm',
    // These are many tiny files, which take longer to load than a small table takes to describe.
    external: Object.keys(dependencies).filter((name) => !/^(@stdlib\/|@msgpack\/|zod$)/.test(name)),
    metafile: true,
  });
  for (const file of readdirSync(join(root, 'dist'))) {
    if (!(`dist/${file}` in metafile.outputs)) rmSync(join(root, 'dist', file), { recursive: true });
  }
}

/** What bin/compiled.js loads. */
async function bundleFileCommands(build) {
  await build({
    ...COMMON,
    entryPoints: ['lib/cli/program.ts'],
    outfile: 'dist/file-commands.js',
    format: 'cjs',
    banner: { js: '(function (module, require, scriptUrl) {"use strict";' },
    footer: { js: '})' },
    define: { 'import.meta.url': 'scriptUrl' },
    supported: { 'dynamic-import': false },
    minifyWhitespace: true,
    lineLimit: 200,
    external: [...SELDOM_NEEDED, ...OTHER_COMMANDS],
  });
  execFileSync(process.execPath, [join(root, 'scripts/build/code-cache.js')], { stdio: 'pipe' });
}

export async function bundle() {
  const { build } = await import('esbuild');
  await bundleModules(build);
  await bundleFileCommands(build);
}
