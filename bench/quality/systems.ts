// Runs our command line, or AutoGluon, on one dataset.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Papa from 'papaparse';
import { packageRoot } from '@/lib/core/package-root';
import { argMax, mean } from '@/lib/core/statistics';
import { PEERS_ENVIRONMENT } from '../support/peers';
import { SHARED, type Entry } from '../support/reference';
import { codedCsv, splitOf, TARGET } from './split';

const FLOOR = 1e-6;

/** A module to load before the command, which writes the CPU time of all its threads to a file. */
function timeReporter(path: string): string {
  const code = `import { writeFileSync } from 'node:fs';
    import { isMainThread } from 'node:worker_threads';
    if (isMainThread) process.on('exit', () => writeFileSync(${JSON.stringify(path)}, JSON.stringify(process.cpuUsage())));`;
  return `data:text/javascript,${encodeURIComponent(code)}`;
}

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

async function run(program: string, args: string[], env = process.env): Promise<string> {
  return (await promisify(execFile)(program, args, { env, maxBuffer: 2 ** 28 })).stdout;
}

/** The default `predict`, in a fresh process. Accuracy is of the likeliest class, as it is for the peers. */
export async function runOurs(entry: Entry, folder: string): Promise<Figures> {
  const { problem, train, test } = await splitOf(entry);
  const [usage, ...files] = ['usage.json', 'train.csv', 'test.csv'].map((name) =>
    join(folder, `${entry.id}-${name}`),
  );
  writeFileSync(files[0], codedCsv(problem, train, true));
  writeFileSync(files[1], codedCsv(problem, test, false));
  const csv = await run(process.execPath, [
    ...['--import', timeReporter(usage)],
    ...[join(packageRoot(), 'bin/whichfit.js'), 'predict', ...files, '--target', TARGET],
  ]);
  const { data } = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true });
  if (data.length !== test.length)
    throw new Error(`${entry.id}: ${data.length} of ${test.length} rows came back.`);
  const answers = data.map((row, i) => ({
    actual: problem.labels[test[i]],
    probabilities: problem.classes.map((_, k) => Number(row[`probability_${k}`] ?? 0)),
  }));
  const { user, system } = JSON.parse(readFileSync(usage, 'utf8'));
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
export async function runAutoGluon(python: string, ids: string[], folder: string): Promise<Figures[]> {
  const out = join(folder, 'autogluon.jsonl');
  const paths = ['reference/tools/automl.py', 'corpus/manifest.json', 'corpus', 'reference/results'];
  await run(
    python,
    [...paths.map((path) => join(SHARED, path)), out, 'autogluon', ...ids],
    PEERS_ENVIRONMENT,
  );
  return readFigures(out);
}
