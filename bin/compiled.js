// The commands that work on files, as one script with V8's cached bytecode beside it. Finding, parsing and compiling
// them as modules takes longer than describing a small table. V8 ignores a cache that another version of it made.
import { createRequire } from 'node:module';

// An import of one of Node's modules would load all its parts, used or not.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const SOURCE = new URL('../dist/file-commands.js', import.meta.url);
export const CACHE = new URL('../dist/file-commands.cache', import.meta.url);
export const FILE_COMMANDS = ['describe', 'recommend', 'benchmark', 'train', 'predict'];

/** Gives the exports of lib/cli/program.ts, and the script that they came from. */
export function loadCompiled() {
  const cachedData = existsSync(CACHE) ? readFileSync(CACHE) : undefined;
  const script = new Script(readFileSync(SOURCE, 'utf8'), { filename: SOURCE.href, cachedData });
  const loaded = {};
  script.runInThisContext()(loaded, require, SOURCE.href);
  return { run: loaded.exports.run, script };
}
