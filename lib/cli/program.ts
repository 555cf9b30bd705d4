import { Command } from 'commander';
import { ENGINE_VERSION } from '@/lib/analysis/version';
import { optimiseAsUsual } from '@/lib/core/optimiser';
import { addCorpusCommands } from './corpus-commands';
import { addDataCommands } from './data-commands';
import { addModelCommands } from './model-commands';
import { formatError } from './remarks';
import { addServerCommands } from './server-commands';
import { addTableCommands } from './table-commands';

export async function run(args: string[]): Promise<void> {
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
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    console.error(`whichfit: ${formatError(error)}`);
    process.exitCode = 1;
  } finally {
    optimiseAsUsual();
  }
}
