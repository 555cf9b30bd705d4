// Compiles each AssemblyScript file of lib/kernels/assembly into a module of lib/generated/kernels that holds
// its WebAssembly as base64, so that bundles and tests need no file look-up. Files in sub-folders are shared parts.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import asc from 'assemblyscript/asc';

const root = join(import.meta.dirname, '..');
const sources = join(root, 'lib/kernels/assembly');
const output = join(root, 'lib/generated/kernels');
const FLAGS = ['-O3', '--noAssert', '--uncheckedBehavior', 'always', '--runtime', 'stub', '--use', 'abort='];

async function compile(name) {
  let binary;
  const { error, stderr } = await asc.main(
    [
      `${name}.ts`,
      '--baseDir',
      sources,
      '--outFile',
      'out.wasm',
      '--enable',
      'simd',
      '--importMemory',
      ...FLAGS,
    ],
    { writeFile: (_, contents) => void (binary = contents) },
  );
  if (error) throw new Error(`${name}.ts: ${stderr.toString()}`);
  writeFileSync(join(output, `${name}.ts`), `export default '${Buffer.from(binary).toString('base64')}';\n`);
}

mkdirSync(output, { recursive: true });
const requested = process.argv.slice(2);
const all = readdirSync(sources).filter((file) => file.endsWith('.ts'));
for (const name of requested.length ? requested : all.map((file) => basename(file, '.ts')))
  await compile(name);
