// Runs our command line, or AutoGluon, on one dataset.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Papa from 'papaparse';
import { packageRoot } from '@/lib/core/package-root';
import { argMax, mean } from '@/lib/core/statistics';
import { PEERS_ENVIRONMENT } from '../support/peers';
import type { Entry } from '../support/reference';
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

/** Writes a dataset's training and test files. `score` takes a system's rows of probabilities for the second. */
async function prepare(entry: Entry, folder: string) {
  const { problem, train, test } = await splitOf(entry);
  const prefix = join(folder, entry.id);
  const files = [`${prefix}-train.csv`, `${prefix}-test.csv`];
  writeFileSync(files[0], codedCsv(problem, train, true));
  writeFileSync(files[1], codedCsv(problem, test, false));
  function score(rows: Record<string, string | number>[]) {
    if (rows.length !== test.length)
      throw new Error(`${entry.id}: ${rows.length} of ${test.length} rows came back.`);
    const answers = rows.map((row, i) => ({
      actual: problem.labels[test[i]],
      probabilities: problem.classes.map((_, k) => Number(row[`probability_${k}`] ?? 0)),
    }));
    return {
      id: entry.id,
      accuracy: mean(answers.map(({ actual, probabilities }) => Number(argMax(probabilities) === actual))),
      logLoss: mean(
        answers.map(({ actual, probabilities }) => -Math.log(Math.max(FLOOR, probabilities[actual]))),
      ),
    };
  }
  return { prefix, files, score };
}

/** The default `predict`, in a fresh process. Accuracy is of the likeliest class, as it is for the peers. */
export async function runOurs(entry: Entry, folder: string): Promise<Figures> {
  const { prefix, files, score } = await prepare(entry, folder);
  const usage = `${prefix}-usage.json`;
  const csv = await run(process.execPath, [
    ...['--import', timeReporter(usage)],
    ...[join(packageRoot(), 'bin/whichfit.js'), 'predict', ...files, '--target', TARGET],
  ]);
  const { data } = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true });
  const { user, system } = JSON.parse(readFileSync(usage, 'utf8'));
  return { ...score(data), system: 'whichfit', cpuSeconds: (user + system) / 1e6 };
}

/** All in one process, as the recorded figures were, so that only the first pays for AutoGluon's imports. */
export async function runAutoGluon(python: string, entries: Entry[], folder: string): Promise<Figures[]> {
  const prepared = await Promise.all(entries.map((entry) => prepare(entry, folder)));
  const script = join(packageRoot(), 'bench/quality/peer.py');
  await run(python, [script, TARGET, ...prepared.map(({ prefix }) => prefix)], PEERS_ENVIRONMENT);
  return prepared.map(({ prefix, score }) => {
    const { rows, cpuSeconds } = JSON.parse(readFileSync(`${prefix}-peer.json`, 'utf8'));
    return { ...score(rows), system: 'autogluon', cpuSeconds };
  });
}
