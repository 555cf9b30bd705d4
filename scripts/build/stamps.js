import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';

export const root = join(import.meta.dirname, '../..');
const stamps = join(root, '.cache/build');

function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return /\.test\.tsx?$/.test(path) ? [] : [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** A hash of the names and contents of a step's inputs. Dates would change with every checkout. */
export function stampOf(step) {
  const hash = createHash('sha256');
  for (const file of step.inputs.flatMap((input) => filesUnder(join(root, input)))) {
    hash.update(relative(root, file)).update(readFileSync(file));
  }
  return hash.digest('hex');
}

export function isUpToDate(step, stamp) {
  if (step.isDone) return step.isDone();
  const recorded = join(stamps, step.name);
  if (step.output && !existsSync(join(root, step.output))) return false;
  return existsSync(recorded) && readFileSync(recorded, 'utf8') === stamp;
}

export function markUpToDate(step, stamp) {
  mkdirSync(stamps, { recursive: true });
  writeFileSync(join(stamps, step.name), stamp);
}
