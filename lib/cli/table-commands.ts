import { Option, type Command } from 'commander';
import { RECOMMENDERS } from '@/lib/recommend/types';
import { addSharedFlags, list, number } from './flags';

/** The engine loads only once a command needs it. */
const actions = () => import('./table-actions');

export function addTableCommands(program: Command): void {
  const reporting = (name: string, description: string) =>
    addSharedFlags(program.command(name).description(description).argument('<files...>')).option(
      '--json',
      'print one report a line',
    );

  reporting('describe', "a table's columns, notices and meta-features").action(async (files, flags) =>
    (await actions()).describe(files, flags),
  );

  reporting('recommend', 'rank the algorithms for a table, without the full benchmark')
    .option('--algorithms <a,b>', 'limit the candidates', list)
    .option(
      '--corpus <folder>',
      'rank with this corpus, as made by whichfit corpus add (default: the shipped one)',
    )
    .addOption(new Option('--recommender <name>', 'how to rank (default: trials)').choices(RECOMMENDERS))
    .action(async (files, flags) => (await actions()).recommend(files, flags));

  reporting('benchmark', 'cross-validate the algorithms on a table')
    .option('--algorithms <a,b>', 'which algorithms to run (default: all)', list)
    .option('--tune', 'add tuned results')
    .option('--predictions', 'add out-of-fold predictions to the JSON report')
    .option('--time-limit <seconds>', 'how long one algorithm may take (default: 600)', number)
    .action(async (files, flags) => (await actions()).benchmark(files, flags));
}
