// Scores the default `whichfit predict` beside the recorded AutoGluon and CatBoost. See docs/quality.md.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import pLimit from 'p-limit';
import { list, number } from '@/lib/cli/flags';
import { showProgress } from '@/lib/cli/progress';
import { InputError } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import { mean, quantile } from '@/lib/core/statistics';
import { selectEntries } from '@/lib/corpus/build';
import { markdownTable, verdictOf } from '../support/markdown';
import { readManifest, SHARED } from '../support/reference';
import { readFigures, runAutoGluon, runOurs, type Figures } from './systems';

const TARGETS = { logLoss: 0.93, points: 0.5, speed: 4 };
/** Keeps a dataset that everyone gets right from deciding the mean of the ratios. */
const CUSHION = 0.01;

const flags = new Command('npm run quality --')
  .option('--datasets <a,b>', 'these datasets (default: those with recorded figures, else all)', list)
  .option('--count <n>', 'only this many, evenly spread from the smallest to the largest', number)
  .option('--autogluon <python>', 'run AutoGluon too, with this Python, in place of its recorded figures')
  .option('--jobs <n>', 'how many of our processes run at once', number, 1)
  .parse()
  .opts<{ datasets?: string[]; count?: number; autogluon?: string; jobs: number }>();

const manifest = readManifest();
const record = join(SHARED, 'reference/automl.jsonl');
const recorded = existsSync(record) ? readFigures(record) : [];
const isRecorded = (name: string) => recorded.some(({ id }) => id === name);
const usual = manifest.filter(({ id }) => recorded.length === 0 || isRecorded(id));
const bySize = (flags.datasets ? selectEntries(manifest, flags.datasets) : usual).sort(
  (a, b) => a.rows - b.rows,
);
const unknown = bySize.find(({ id }) => !isRecorded(id));
if (unknown && !flags.autogluon)
  throw new InputError(
    'unknown-dataset',
    `AutoGluon has no recorded figures for "${unknown.id}". Run it with --autogluon.`,
  );
const count = Math.min(flags.count ?? Infinity, bySize.length);
if (!Number.isInteger(count) || count < 1)
  throw new InputError('invalid-options', '--count must be a whole number, 1 or more.');
const entries = Array.from(
  { length: count },
  (_, i) => bySize[Math.floor(((i + 0.5) * bySize.length) / count)],
);
const ids = entries.map(({ id }) => id);

execFileSync(process.execPath, [join(packageRoot(), 'scripts/build.js'), 'prisma', 'bundle'], {
  stdio: 'inherit',
});
const folder = mkdtempSync(join(tmpdir(), 'whichfit-quality-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

const ours = await pLimit(flags.jobs).map(entries, (entry, index) => {
  showProgress(`${index + 1}/${count} ${entry.id}`);
  return runOurs(entry, folder);
});
showProgress(flags.autogluon ? 'AutoGluon' : '');
const peers = [...(flags.autogluon ? await runAutoGluon(flags.autogluon, entries, folder) : []), ...recorded];
showProgress('');
const [autogluon, catboost] = ['autogluon', 'catboost'].map((name) =>
  ids.map((id) => peers.filter((row) => row.id === id && row.system === name)[0]),
);

/** Dataset by dataset, against AutoGluon. */
const compare = (all: Figures[]) =>
  all.map((own, i) => ({
    logLoss: (own.logLoss + CUSHION) / (autogluon[i].logLoss + CUSHION),
    points: 100 * (own.accuracy - autogluon[i].accuracy),
    speed: autogluon[i].cpuSeconds / own.cpuSeconds,
  }));

function summarise(all: Figures[]): typeof TARGETS {
  const compared = compare(all);
  return {
    logLoss: Math.exp(mean(compared.map(({ logLoss }) => Math.log(logLoss)))),
    points: mean(compared.map(({ points }) => points)),
    speed: quantile(Float64Array.from(compared, ({ speed }) => speed).sort(), 0.5),
  };
}

const cellsOf = ({ logLoss, points, speed }: typeof TARGETS) => [
  logLoss.toFixed(3),
  `${points < 0 ? '' : '+'}${points.toFixed(2)}`,
  speed.toFixed(1),
];
const HEAD = ['Log loss over AutoGluon’s', 'Accuracy, points from it', 'Its CPU time over this'];
const rows = compare(ours).map((each, i) => [
  ids[i],
  ...cellsOf(each),
  ...[ours, autogluon].map((all) => all[i].cpuSeconds.toFixed(2)),
]);
console.log(markdownTable(['Dataset', ...HEAD, 'Our CPU seconds', 'Its CPU seconds'], rows));
const total = summarise(ours);
const met = [total.logLoss <= TARGETS.logLoss, total.points >= TARGETS.points, total.speed >= TARGETS.speed];
console.log(
  markdownTable(
    [`${count} datasets`, ...HEAD],
    [
      ['WhichFit', ...cellsOf(total)],
      ...(unknown ? [] : [['CatBoost', ...cellsOf(summarise(catboost))]]),
      ['Target', ...cellsOf(TARGETS)],
      ['Met', ...met.map(verdictOf)],
    ],
  ),
);
console.log('Log loss is a geometric mean, accuracy a mean and time a median.');
if (!flags.autogluon)
  console.log('AutoGluon’s times were recorded on another machine: --autogluon measures them here.');
