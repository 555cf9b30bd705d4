// Usage: node scripts/build.js [--force] [STEP...]
// Runs the named steps (default: all that running the app needs), skipping those that are up to date.
// It imports no package before `install` has run, so it works on a fresh clone.
import { parseArgs } from 'node:util';
import { isUpToDate, markUpToDate, stampOf } from './build/stamps.js';
import { STEPS } from './build/steps.js';

const { values, positionals } = parseArgs({
  options: { force: { type: 'boolean' } },
  allowPositionals: true,
});
const names = STEPS.map((step) => step.name);
const unknown = positionals.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no step "${unknown}". The steps are: ${names.join(', ')}.`);
  process.exit(1);
}

for (const step of STEPS) {
  if (positionals.length > 0 ? !positionals.includes(step.name) : step.onRequest) continue;
  const stamp = stampOf(step);
  if (!values.force && isUpToDate(step, stamp)) continue;
  console.error(`${step.title}...`);
  try {
    markUpToDate(step, '');
    await step.run();
    markUpToDate(step, stamp);
  } catch (error) {
    console.error(`${step.title} failed: ${error.message}`);
    process.exit(1);
  }
}
