import { readdirSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { expect, test } from 'vitest';
import { operations } from './operations';

test('the operations are exactly the routes in app/api', async () => {
  const served = [];
  for (const file of readdirSync('app/api', { recursive: true })) {
    if (!file.endsWith('route.ts') || file.includes('[...')) continue;
    const path = `/api/${dirname(file).replaceAll(sep, '/').replaceAll('[', '{').replaceAll(']', '}')}`;
    const exports = Object.keys(await import(/* @vite-ignore */ `${process.cwd()}/app/api/${file}`));
    served.push(
      ...exports.filter((name) => /^[A-Z]+$/.test(name)).map((name) => `${name.toLowerCase()} ${path}`),
    );
  }
  const documented = Object.values(operations).map(({ method, path }) => `${method} ${path}`);
  expect(served.toSorted()).toEqual(documented.toSorted());
});
