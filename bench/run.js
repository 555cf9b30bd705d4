// Usage: node bench/run.js NAME [OPTIONS]
// Bundles bench/NAME/main.ts (and thread.ts beside it) as the product is bundled, and runs it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = join(import.meta.dirname, '..');
const [name] = process.argv.splice(2, 1);
execFileSync(process.execPath, [join(root, 'scripts/build.js'), 'install', 'kernels'], { stdio: 'inherit' });

const { build } = await import('esbuild');
const outdir = join(root, '.cache/bench', name);
await build({
  absWorkingDir: root,
  entryPoints: ['main.ts', 'thread.ts'].map((file) => join(root, 'bench', name, file)).filter(existsSync),
  outdir,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  packages: 'external',
});
try {
  await import(pathToFileURL(join(outdir, 'main.js')).href);
} catch (error) {
  console.error(error.name === 'InputError' ? error.message : error);
  process.exit(1);
}
