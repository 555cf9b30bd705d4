import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { ENGINE_VERSION } from '@/lib/analysis/version';
import { addCorpusCommands } from './corpus-commands';
import { addDataCommands } from './data-commands';
import { addModelCommands } from './model-commands';
import { formatError } from './remarks';
import { addServerCommands } from './server-commands';
import { addTableCommands } from './table-commands';

// Node 20 optimises much code that a short command hardly runs again. Waiting longer saves a fifth of a small table's CPU
// time. Later engines have a cheaper middle tier, and no such flag.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=800000');

const program = new Command('whichfit')
  .description('Which classifier should I use on this table?')
  .version(ENGINE_VERSION)
  .showHelpAfterError('Add --help to see the options.');
addTableCommands(program);
addModelCommands(program);
addServerCommands(program);
addDataCommands(program);
addCorpusCommands(program);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`whichfit: ${formatError(error)}`);
  process.exitCode = 1;
}
