// Takes a small table through the file commands, then saves the bytecode of every function that they ran.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CACHE, loadCompiled } from '../../bin/compiled.js';

const folder = mkdtempSync(join(tmpdir(), 'whichfit-build-'));
const [table, model] = ['practice.csv', 'practice.model'].map((name) => join(folder, name));
const rows = Array.from({ length: 60 }, (_, row) => {
  const [a, b] = [Math.sin(row), Math.cos(row * row)];
  return [a.toFixed(3), row % 9 ? b.toFixed(1) : '', 'xyz'[row % 3], row % 12, a + b > 0 ? 'yes' : 'no'];
});
writeFileSync(table, ['a,b,c,d,class', ...rows].join('\n'));

const { run, script } = loadCompiled();
try {
  await run(['describe', table]);
  await run(['recommend', table, '--recommender', 'forest']);
  await run(['benchmark', table]);
  await run(['train', table, '--algorithm', 'gradient-boosting', '--out', model]);
  await run(['predict', '--model', model, table]);
  writeFileSync(CACHE, script.createCachedData());
} finally {
  rmSync(folder, { recursive: true });
}
