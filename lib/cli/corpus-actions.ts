import { join, resolve } from 'node:path';
import { buildCorpus, type BuildOptions } from '@/lib/corpus/build';
import { checkCorpus } from '@/lib/corpus/check';
import { writeEvidence } from '@/lib/corpus/learn';
import { withThreads } from '@/lib/library/threads';
import type { Replication, Study } from '@/lib/studies/evidence-types';
import { showProgress } from './progress';
import { formatTable } from './text-table';

interface Flags {
  folder: string;
  from?: string;
  only?: string[];
  threads: number;
  queue?: boolean;
}

type Runner = Pick<BuildOptions, 'lanes' | 'runTask'>;

/** Tasks run on this machine's threads or, with --queue, on the workers of a database server. */
async function withRunner<Output>(flags: Flags, work: (runner: Runner) => Promise<Output>): Promise<Output> {
  if (flags.queue) return (await import('@/lib/server/corpus-queue')).withCorpusQueue(work);
  return withThreads(flags.threads, (threads) =>
    work({ lanes: flags.threads, runTask: (task) => threads.run('corpus', task) }),
  );
}

function optionsOf({ folder, from, only }: Flags, runner: Runner) {
  return {
    manifest: join(folder, 'manifest.json'),
    out: join(folder, 'results.jsonl'),
    from: from && resolve(from),
    only,
    ...runner,
  };
}

function fail(lines: string[]): void {
  for (const line of lines) console.error(line);
  if (lines.length > 0) process.exitCode = 1;
}

export async function build(flags: Flags & { cache: string; tune: boolean }): Promise<void> {
  const show = process.stderr.isTTY ? showProgress : console.error;
  const { built, failures } = await withRunner(flags, (runner) =>
    buildCorpus({
      ...optionsOf(flags, runner),
      cache: resolve(flags.cache),
      tune: flags.tune,
      onProgress: ({ id, finished, total }) => show(`${finished}/${total} ${id}`),
    }),
  );
  showProgress('');
  fail(failures.map(({ id, message }) => `${id}: ${message}`));
  console.log(`${built} datasets are up to date. Next: whichfit corpus evidence`);
}

export async function check(flags: Flags): Promise<void> {
  const stale = await withRunner(flags, (runner) => checkCorpus(optionsOf(flags, runner)));
  fail(stale);
  console.log(
    stale.length > 0
      ? "The results are stale: raise the changed part's revision, then run whichfit corpus build."
      : 'The results are current.',
  );
}

const shares = (values: number[]) =>
  `${values
    .slice(0, 3)
    .map((share) => (100 * share).toFixed(0))
    .join('/')}%`;

function formatStudy({ algorithms, datasets, metric, heldOut, reliability }: Study): string {
  const rows = heldOut.map((record) => [
    `${record.recommender}, held out`,
    shares(record.topK.value),
    shares(record.withinPoint.value),
    `${record.regret.value[0].toFixed(2)} / ${record.regret.value[2].toFixed(2)}`,
    record.usesTrials
      ? `${(100 * record.costShare).toFixed(0)}%, at most ${record.mostSeconds.toFixed(1)} s`
      : '',
  ]);
  return [
    `${algorithms.length} algorithms, ${datasets} datasets, ${metric}; 80% ranges cover ${(100 * reliability.rangeCoverage).toFixed(0)}%`,
    formatTable(
      ['Recommender', 'Best in top 1/2/3', 'Within a point', 'Regret at 1 / 3', 'Cost'],
      'lrrrr',
      rows,
    ),
    '',
  ].join('\n');
}

function formatReplication({ algorithms, datasets, networks }: Replication): string {
  const rows = Object.entries(networks).map(([form, { protocol, heldOut }]) => [
    form,
    shares(protocol.topK.value),
    shares(heldOut.topK.value),
  ]);
  const table = formatTable(['Network', "The paper's protocol", 'Held out'], 'lrr', rows);
  return `Smith's Figure 1: ${algorithms.length} algorithms, ${datasets} datasets\n${table}\n`;
}

export async function evidence({ folder }: Flags): Promise<void> {
  await writeEvidence(folder, {
    onStudy: (study) => console.log(formatStudy(study)),
    onReplication: (replication) => console.log(formatReplication(replication)),
    onSkipped: console.error,
  });
}
