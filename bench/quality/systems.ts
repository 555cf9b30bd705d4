// Runs our command line, or AutoGluon, on one dataset.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { packageRoot } from '@/lib/core/package-root';
import { argMax, mean } from '@/lib/core/statistics';
import { PEERS_ENVIRONMENT } from '../support/peers';
import { SHARED, type Entry } from '../support/reference';
import { codedCsv, splitOf, TARGET } from './split';

const FLOOR = 1e-6;
/** Loaded before the command, to report the CPU time of all its threads. */
const REPORT_TIME = `import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.cpuUsage())));`;

export interface Figures {
  id: string;
  system: string;
  accuracy: number;
  logLoss: number;
  cpuSeconds: number;
}

export function readFigures(path: string): Figures[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

function run(program: string, args: string[], env = process.env) {
  const { status, error, output } = spawnSync(program, args, {
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw error ?? new Error(`${args.join(' ')} failed:\n${output[2]}`);
  return output.map(String);
}

/** The default `predict`, in a fresh process. Accuracy is of the likeliest class, as it is for the peers. */
export async function runOurs(entry: Entry, folder: string): Promise<Figures> {
  const { problem, train, test } = await splitOf(entry);
  const files = ['train.csv', 'test.csv'].map((name) => join(folder, name));
  writeFileSync(files[0], codedCsv(problem, train, true));
  writeFileSync(files[1], codedCsv(problem, test, false));
  const [, csv, , usage] = run(process.execPath, [
    ...['--import', `data:text/javascript,${encodeURIComponent(REPORT_TIME)}`],
    ...[join(packageRoot(), 'bin/whichfit.js'), 'predict', ...files, '--target', TARGET],
  ]);
  const { data } = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true });
  if (data.length !== test.length)
    throw new Error(`${entry.id}: ${data.length} of ${test.length} rows came back.`);
  const answers = data.map((row, i) => ({
    actual: problem.labels[test[i]],
    probabilities: problem.classes.map((_, k) => Number(row[`probability_${k}`] ?? 0)),
  }));
  const { user, system } = JSON.parse(usage);
  return {
    id: entry.id,
    system: 'whichfit',
    accuracy: mean(answers.map(({ actual, probabilities }) => Number(argMax(probabilities) === actual))),
    logLoss: mean(
      answers.map(({ actual, probabilities }) => -Math.log(Math.max(FLOOR, probabilities[actual]))),
    ),
    cpuSeconds: (user + system) / 1e6,
  };
}

/** All in one process, as the recorded figures were, so that only the first pays for AutoGluon's imports. */
export function runAutoGluon(python: string, ids: string[], folder: string): Figures[] {
  const out = join(folder, 'autogluon.jsonl');
  const paths = ['reference/tools/automl.py', 'corpus/manifest.json', 'corpus', 'reference/results'];
  run(python, [...paths.map((path) => join(SHARED, path)), out, 'autogluon', ...ids], PEERS_ENVIRONMENT);
  return readFigures(out);
}
