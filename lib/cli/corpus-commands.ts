import { join } from 'node:path';
import type { Command } from 'commander';
import { packageRoot } from '@/lib/core/package-root';
import { addSharedFlags, list, number, threadsOption } from './flags';

const actions = () => import('./corpus-actions');
const ownActions = () => import('./own-corpus-actions');

export function addCorpusCommands(program: Command): void {
  const corpus = program
    .command('corpus')
    .description('add your own tables to a corpus, and build and check its results');
  const added = corpus
    .command('add')
    .description("add local tables to a corpus, under their files' names")
    .argument('<files...>')
    .requiredOption('--folder <path>', 'the corpus; a new one starts from the shipped corpus')
    .option('--empty', 'start a new folder from nothing');
  addSharedFlags(added)
    .option('--algorithms <a,b>', 'which algorithms to run (default: all)', list)
    .option('--tune', 'add tuned results, for two classes')
    .option('--time-limit <seconds>', 'how long one algorithm may take', number)
    .option('--json', "print each table's record on a line")
    .action(async (files, flags) => (await ownActions()).add(files, flags));
  corpus
    .command('remove')
    .description('take added tables out of a corpus')
    .argument('<names...>')
    .requiredOption('--folder <path>', 'the corpus')
    .action(async (names, flags) => (await ownActions()).remove(names, flags));

  const command = (name: string, description: string) =>
    corpus
      .command(name)
      .description(description)
      .option('--folder <path>', 'holds manifest.json and the results', join(packageRoot(), 'corpus'));
  const computing = (name: string, description: string) =>
    command(name, description)
      .option(
        '--from <folder>',
        "a local copy of the datasets (default: download from the manifest's addresses)",
      )
      .option('--only <a,b>', 'dataset ids (default: all)', list)
      .addOption(threadsOption());

  computing('build', "compute every dataset's measures and results, redoing only what changed")
    .option('--cache <folder>', 'keeps downloads and out-of-fold scores', join('.cache', 'corpus'))
    .option('--queue', 'give the work to the workers at DATABASE_URL, which need the same folders')
    .option('--no-tune', 'skip the tuned results')
    .action(async (flags) => (await actions()).build(flags));

  computing('check', 'recompute datasets from nothing, and fail where the stored results differ').action(
    async (flags) => (await actions()).check(flags),
  );

  command(
    'evidence',
    'calibrate the recommenders on the results, and recompute their held-out record',
  ).action(async (flags) => (await actions()).evidence(flags));
}
