import { join } from 'node:path';
import type { Command } from 'commander';
import { packageRoot } from '@/lib/core/package-root';
import { list, threadsOption } from './flags';

const actions = () => import('./corpus-actions');

export function addCorpusCommands(program: Command): void {
  const corpus = program.command('corpus').description('build and check the corpus results');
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
    .option('--no-tune', 'skip the tuned results, which take most of the time')
    .action(async (flags) => (await actions()).build(flags));

  computing('check', 'recompute datasets from nothing, and fail where the stored results differ').action(
    async (flags) => (await actions()).check(flags),
  );

  command(
    'evidence',
    'calibrate the recommenders on the results, and recompute their held-out record',
  ).action(async (flags) => (await actions()).evidence(flags));
}
