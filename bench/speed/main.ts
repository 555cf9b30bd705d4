// Times us, and the peers where there are any, against the project's targets. See docs/performance.md.
import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { learnersOf } from '@/lib/analysis/candidates';
import { list, number } from '@/lib/cli/flags';
import { InputError, messageOf } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import { createRandom } from '@/lib/core/random';
import { markdownTable, verdictOf } from '../support/markdown';
import { readCorpus } from '../support/reference';
import { algorithms, measures, tuning } from './against-peers';
import { cores, describe, growth, reading } from './alone';
import { features } from './features';
import { pages, warm, wide } from './journeys';
import { million } from './million';
import { models } from './models';
import { formatSeconds, type Line, type Run, type Section } from './report';
import { wholeProcess } from './whole-process';

const COMMANDS = ['prisma', 'bundle'];
const APP = [...COMMANDS, 'pages'];
/** Each section, with the steps of the product's build that it needs. */
const SECTIONS: { name: string; measure(run: Run): Promise<Section>; builds?: string[] }[] = [
  { name: 'algorithms', measure: algorithms },
  { name: 'tuning', measure: tuning },
  { name: 'measures', measure: measures },
  { name: 'cores', measure: cores, builds: COMMANDS },
  { name: 'process', measure: wholeProcess, builds: COMMANDS },
  { name: 'reading', measure: reading },
  { name: 'warm', measure: warm, builds: APP },
  { name: 'models', measure: models, builds: APP },
  { name: 'million', measure: million, builds: APP },
  { name: 'features', measure: features, builds: APP },
  { name: 'wide', measure: wide, builds: APP },
  { name: 'pages', measure: pages, builds: APP },
  { name: 'describe', measure: describe, builds: COMMANDS },
  { name: 'growth', measure: growth },
];
const NAMES = SECTIONS.map(({ name }) => name);

const flags = new Command('npm run bench --')
  .option('--only <a,b>', `sections to run, of: ${NAMES.join(', ')}`, list)
  .option('--algorithms <a,b>', 'limit the sections algorithms, tuning and growth to these', list)
  .option('--seed <n>', 'repeat a draw (default: a fresh one)', number)
  .option('--draw <n>', 'how many corpus datasets to draw', number, 24)
  .option('--scale <factor>', 'multiply the size of the large generated tables', number, 1)
  .parse()
  .opts<{ only?: string[]; algorithms?: string[]; seed?: number; draw: number; scale: number }>();

const unknown = flags.only?.find((name) => !NAMES.includes(name));
if (unknown)
  throw new InputError(
    'unknown-section',
    `There is no section "${unknown}". Choose from: ${NAMES.join(', ')}.`,
  );
if (flags.draw < 1 || flags.scale <= 0)
  throw new InputError('invalid-options', '--draw must be 1 or more, and --scale above 0.');
const chosen = SECTIONS.filter(({ name }) => flags.only?.includes(name) ?? true);
const steps = [...new Set(chosen.flatMap(({ builds }) => builds ?? []))];
if (steps.length)
  execFileSync(process.execPath, [join(packageRoot(), 'scripts/build.js'), ...steps], { stdio: 'inherit' });

const seed = flags.seed ?? randomInt(1_000_000);
// Read on first use, since most sections need no corpus.
let corpus: ReturnType<typeof readCorpus> | undefined;
const run: Run = {
  seed,
  algorithms: learnersOf({ algorithms: flags.algorithms }).map(({ id }) => id),
  shuffled() {
    if (!corpus) {
      corpus = readCorpus();
      console.log(`${corpus.extent}\n`);
    }
    return createRandom(seed, 'draw').shuffle([...corpus.entries]);
  },
  draw: flags.draw,
  rows: (usual) => Math.max(100, Math.round(usual * flags.scale)),
  folder: mkdtempSync(join(tmpdir(), 'whichfit-bench-')),
};
process.on('exit', () => rmSync(run.folder, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

function tableOf(lines: Line[]): string {
  const rows = lines.map(({ work, measured, target, met, memory }) => [
    work,
    measured,
    target,
    verdictOf(met),
    memory ?? '',
  ]);
  return markdownTable(['Work', 'Measured', 'Target', 'Met', 'Peak memory'], rows);
}

const machine = `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(
  `\`npm run bench -- --seed ${seed} --draw ${run.draw} --scale ${flags.scale}\` on ${machine}, Node ${process.versions.node}.\n`,
);
const lines: Line[] = [];
for (const { name, measure } of chosen) {
  const start = performance.now();
  try {
    const section = await measure(run);
    lines.push(...section.lines);
    console.log(
      `### ${name} (${formatSeconds((performance.now() - start) / 1000)})\n\n${tableOf(section.lines)}`,
    );
    if (section.detail) console.log(section.detail);
  } catch (error) {
    console.error(`The section "${name}" failed: ${messageOf(error)}\n`);
    lines.push({ work: name, measured: 'failed to run', target: '', met: false });
    process.exitCode = 1;
  }
}
if (chosen.length > 1) console.log(`### All targets\n\n${tableOf(lines)}`);
