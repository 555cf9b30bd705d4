#!/usr/bin/env node
import { FILE_COMMANDS, loadCompiled } from './compiled.js';

const args = process.argv.slice(2);
// The script has to `require` ES modules, which Node 21 and early releases of 22 cannot.
if (FILE_COMMANDS.includes(args[0]) && process.features.require_module) await loadCompiled().run(args);
else await import('../dist/main.js');
