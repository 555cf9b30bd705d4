import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { packageRoot } from '@/lib/core/package-root';

const node = (...args) => spawnSync(process.execPath, args, { cwd: packageRoot(), encoding: 'utf8' }).stdout;

test('V8 accepts the cached bytecode, which it would not if the build had left a flag changed', () => {
  const check = `import('./bin/compiled.js').then((m) => console.log(m.loadCompiled().script.cachedDataRejected))`;
  expect(node('-e', check)).toBe('false\n');
});

test('the compiled script prints what the modules print', () => {
  const args = ['describe', 'public/samples/penguins.csv', '--target', 'species'];
  const compiled = node('bin/whichfit.js', ...args);
  expect(compiled).toMatch(/^penguins.csv: 344 rows/);
  expect(node('dist/main.js', ...args)).toBe(compiled);
});
