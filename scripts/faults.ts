// Usage: npm run faults -- [--rounds N] [--seed N] [SCENARIO...]
// Breaks the built app in each way that it must survive, on temporary folders and loopback ports of its own.
import { parseArgs } from 'node:util';
import { fullDisk, flushing, spaceReuse, windowsFlushing } from './faults/disk';
import { killedJobStart } from './faults/job-start';
import { killRounds } from './faults/kill';
import { brokenUpload, ctrlC, outOfMemory, secondApp } from './faults/process';
import { runScenarios } from './faults/scenario';

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' }, seed: { type: 'string', default: '1' } },
  allowPositionals: true,
});

await runScenarios(
  {
    kill: () => killRounds(Number(values.rounds), Number(values.seed)),
    'killed-job-start': killedJobStart,
    'broken-upload': brokenUpload,
    'out-of-memory': outOfMemory,
    'ctrl-c': ctrlC,
    'second-app': secondApp,
    flushing,
    'windows-flushing': windowsFlushing,
    'space-reuse': spaceReuse,
    'full-disk': () => fullDisk('.'),
    'full-tables': () => fullDisk('database/base'),
    'full-log': () => fullDisk('database/pg_wal'),
  },
  positionals,
);
