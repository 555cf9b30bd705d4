// `whichfit benchmark` from start to exit, in CPU time: what lies outside its fits, and all of it beside a script.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SCRIPTED_ALGORITHMS } from '@/lib/analysis/script/models';
import { packageRoot } from '@/lib/core/package-root';
import { sum } from '@/lib/core/statistics';
import { formatPercent } from '@/lib/core/wording';
import type { Benchmark } from '@/lib/library/runs';
import { isNumberColumn } from '@/lib/table/types';
import { toCsv } from '@/lib/table/write-csv';
import { markdownTable } from '../support/markdown';
import { PEERS_ENVIRONMENT, peersPython } from '../support/peers';
import { readProblem, type Entry } from '../support/reference';
import { COMMAND } from './processes';
import { formatSeconds, inTurn, ratioLine, type Run, type Section } from './report';

const TABLES = 14;
const MOST_OUTSIDE = 0.15;
/** Fits are timed by the clock, so a process that had to wait for a core would seem to spend less outside them. */
const MOST_CLOCK_OVER_CPU = 1.05;
const SCRIPT_TARGET = 2;
/** scikit-learn's SVM takes minutes on more. */
const MOST_ROWS = 20_000;

/** Node cannot ask what a child process used, but the shell's `times` ends with its user and system time. */
async function timeProcess(command: string[]): Promise<{ cpu: number; output: string }> {
  const { stdout, stderr } = await promisify(execFile)('sh', ['-c', '"$@" && times >&2', 'sh', ...command], {
    env: PEERS_ENVIRONMENT,
    maxBuffer: Infinity,
  });
  const times = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return {
    cpu: sum(times.map(([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds))),
    output: stdout,
  };
}

async function benchmark(
  file: string,
  ...flags: string[]
): Promise<{ cpu: number; clock: number; fitting: number }> {
  const start = performance.now();
  const args = ['benchmark', file, '--target', 'class', '--threads', '1', '--json', ...flags];
  const { cpu, output } = await timeProcess([process.execPath, COMMAND, ...args]);
  const { results }: Benchmark = JSON.parse(output);
  return {
    cpu,
    clock: (performance.now() - start) / 1000,
    fitting: sum(results.map((result) => (result.status === 'done' ? result.seconds : 0))),
  };
}

/** A corpus table as a plain CSV, which both sides read without options. */
async function writePlain(folder: string, entry: Entry): Promise<string> {
  const { predictors, classes, labels } = await readProblem(entry);
  const rows = Array.from(labels, (label, row) => [
    ...predictors.map((column) => {
      if (!isNumberColumn(column)) return column.levels[column.codes[row]] ?? '';
      return Number.isNaN(column.values[row]) ? '' : column.values[row];
    }),
    `kind ${classes[label]}`,
  ]);
  const file = join(folder, `${entry.id}.csv`);
  const names = predictors.map(({ name }) => (name === 'class' ? 'other class' : name));
  writeFileSync(file, toCsv([[...names, 'class'], ...rows]));
  return file;
}

export async function wholeProcess(run: Run): Promise<Section> {
  const script = [peersPython(), join(packageRoot(), 'bench/speed/whole-process.py')];
  const draw = run.shuffled().filter(({ rows }) => rows <= MOST_ROWS);
  const tables = await inTurn(draw.slice(0, Math.min(TABLES, run.draw)), async (entry) => {
    const file = await writePlain(run.folder, entry);
    const { cpu, clock, fitting } = await benchmark(file);
    const alike = await benchmark(file, '--all-rows', '--algorithms', SCRIPTED_ALGORITHMS.join());
    const peer = await timeProcess([...script, file]);
    return { entry, clock, figures: [cpu, cpu - fitting, alike.cpu, peer.cpu] };
  });
  const [whole, outside, ours, peers] = tables[0].figures.map((_, at) =>
    sum(tables.map(({ figures }) => figures[at])),
  );
  const wasBusy = sum(tables.map(({ clock }) => clock)) > MOST_CLOCK_OVER_CPU * whole;
  const share = `${formatPercent(outside / whole, 0)} (${formatSeconds(outside)} of ${formatSeconds(whole)})`;
  const head = [
    'Table',
    'Shape',
    'Whole process',
    'Outside the fits',
    "The script's algorithms",
    'The script',
  ];
  return {
    lines: [
      {
        work: `\`whichfit benchmark\` on ${tables.length} tables: CPU time outside fitting and predicting`,
        measured: wasBusy ? 'not measured: the cores were busy' : share,
        target: formatPercent(MOST_OUTSIDE, 0),
        met: !wasBusy && outside / whole <= MOST_OUTSIDE,
      },
      ratioLine(
        `The whole process with ${SCRIPTED_ALGORITHMS.length} algorithms, against a script of pandas, scikit-learn and LightGBM`,
        ours,
        peers,
        SCRIPT_TARGET,
      ),
    ],
    detail: markdownTable(
      head,
      tables.map(({ entry, figures }) => [
        entry.id,
        `${entry.rows} x ${entry.columns}`,
        ...figures.map(formatSeconds),
      ]),
    ),
  };
}
