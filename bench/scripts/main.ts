// Writes scripts with the command line, runs them in Python as a user would, and compares them with our own results.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import Papa from 'papaparse';
import { showProgress } from '@/lib/cli/progress';
import { messageOf } from '@/lib/core/errors';
import { mean } from '@/lib/core/statistics';
import { markdownTable, verdictOf } from '../support/markdown';
import { PEERS_ENVIRONMENT, peersPython } from '../support/peers';
import { makeCases, type Case } from './cases';

/** The folds are the same, so results must agree; less so where Python draws other random numbers or breaks ties otherwise. */
const LIMITS = {
  exact: { score: 0.005, agreement: 0.98, distance: 0.01 },
  trees: { score: 0.03, agreement: 0.9, distance: 0.05 },
};
const TREES = ['decision-tree', 'random-forest', 'gradient-boosting'];

const { only = '', quick = false } = new Command('npm run check:scripts --')
  .option('--only <text>', 'run the cases whose name holds this')
  .option('--quick', 'run one script, without the corpus')
  .parse()
  .opts<{ only?: string; quick?: boolean }>();
const python = quick ? (process.env.WHICHFIT_PEERS_PYTHON ?? 'python3') : peersPython();
const folder = mkdtempSync(join(tmpdir(), 'whichfit-scripts-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

function run(program: string, args: string[]) {
  const options = { env: PEERS_ENVIRONMENT, encoding: 'utf8', maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  if (status !== 0) throw error ?? new Error(stderr);
  return { stdout, stderr };
}

function predictionsIn(csv: string) {
  const [header, ...rows] = Papa.parse<string[]>(csv.trim(), { delimiter: ',' }).data;
  const label = header.findLastIndex((name) => name.startsWith('predicted_'));
  return {
    labels: rows.map((row) => row[label]),
    chances: rows.flatMap((row) => row.filter((_, at) => header[at].startsWith('probability_')).map(Number)),
  };
}

/** The table's own rows stand in for new ones. */
function compare({ file, flags }: Case, algorithm: string) {
  const whichfit = (...args: string[]) =>
    run(process.execPath, ['bin/whichfit.js', ...args, ...flags, '--algorithm', algorithm, '--threads', '1'])
      .stdout;
  const script = run(
    python,
    whichfit('script', file, '--new-rows', file, '--out', folder).trim().split('\n'),
  );
  const [ours, theirs] = [whichfit('predict', file, file), script.stdout].map(predictionsIn);
  const [theirScore, ourScore] = (/: (\S+) \(WhichFit got (\S+)\)/.exec(script.stderr) ?? [])
    .slice(1)
    .map(Number);
  const agreement = mean(ours.labels.map((label, row) => Number(label === theirs.labels[row])));
  const distance = mean(ours.chances.map((chance, at) => Math.abs(chance - theirs.chances[at])));
  const kind = TREES.includes(algorithm) ? 'trees' : 'exact';
  return {
    passed:
      ours.labels.length === theirs.labels.length &&
      Math.abs(theirScore - ourScore) <= LIMITS[kind].score &&
      agreement >= LIMITS[kind].agreement &&
      distance <= LIMITS[kind].distance,
    cells: [ourScore, theirScore, agreement, distance].map((figure) => figure.toFixed(4)),
  };
}

const rows: string[][] = [];
for (const each of makeCases(folder, quick).filter(({ name }) => name.includes(only))) {
  for (const algorithm of each.algorithms) {
    showProgress(`${each.name}: ${algorithm}`);
    let outcome = { passed: false, cells: ['did not run', '', '', ''] };
    try {
      outcome = compare(each, algorithm);
    } catch (error) {
      console.error(`${each.name}, ${algorithm}: ${messageOf(error).trim().split('\n').at(-1)}`);
    }
    rows.push([each.name, algorithm, ...outcome.cells, verdictOf(outcome.passed)]);
    if (!outcome.passed) process.exitCode = 1;
  }
}
showProgress('');
if (rows.length === 0) process.exitCode = 1;
console.log(
  markdownTable(
    ['Table', 'Algorithm', 'Ours', 'Script', 'Labels agree', 'Probabilities differ', 'Passes'],
    rows,
  ),
);
