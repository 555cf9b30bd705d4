import assert from 'node:assert/strict';
import { cp, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DatasetReport } from '@/lib/server/views';
import { openDatabase } from '@/lib/store/database';
import { App, type LaunchOptions, type Place, startApp } from '@/test/app';

/** This machine lacks what the scenario needs. It is reported as not run. */
export class Unavailable extends Error {}

/** For a scenario in which it does not matter what is run. */
export const QUICK = { algorithms: 'oner', recommender: 'pnn' };

const ALGORITHMS = [
  'oner',
  'naive-bayes',
  'decision-tree',
  'knn',
  'logistic-regression',
  'random-forest',
  'svm',
  'blend',
];
/** Quick algorithms that are batched, slower ones with jobs of their own, and the blend that waits for them all. */
export const MIXED = { algorithms: ALGORITHMS.join() };

const undo: (() => unknown)[] = [];
const undoAtTheEnd: (() => unknown)[] = [];

/** Runs when the current scenario ends, however it ends. */
export function afterwards(step: () => unknown): void {
  undo.push(step);
}

/** What `make` starts is kept for the scenarios that follow, until the last has ended. */
export async function lasting<Made>(make: () => Promise<Made>): Promise<Made> {
  const earlier = undo.length;
  const made = await make();
  undoAtTheEnd.push(...undo.splice(earlier));
  return made;
}

export async function runScenarios(scenarios: Record<string, () => Promise<unknown>>, chosen: string[]) {
  const names = Object.keys(scenarios);
  for (const name of chosen) assert(names.includes(name), `The scenarios are: ${names.join(', ')}.`);
  for (const name of chosen.length > 0 ? chosen : names) {
    const startedAt = Date.now();
    try {
      const note = (await scenarios[name]()) ?? '';
      console.log(`ok       ${name} (${Math.round((Date.now() - startedAt) / 1000)} s) ${note}`);
    } catch (error) {
      if (error instanceof Unavailable) console.log(`NOT RUN  ${name}: ${error.message}`);
      else console.log(`FAILED   ${name}`, error);
      if (!(error instanceof Unavailable)) process.exitCode = 1;
    }
    for (const step of undo.splice(0).reverse()) await step();
  }
  for (const step of undoAtTheEnd.splice(0).reverse()) await step();
}

export async function emptyFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'whichfit-test-'));
  afterwards(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

let template: Promise<string> | undefined;

/** A data folder that has been started once. Copying one is quicker than making another. */
export async function usedPlace(): Promise<Place> {
  template ??= lasting(emptyFolder).then(async (dataDir) => {
    await (await startApp({ dataDir })).stop();
    return dataDir;
  });
  const dataDir = await emptyFolder();
  await cp(await template, dataDir, { recursive: true });
  return { dataDir };
}

export function spawnApp(command: 'serve' | 'worker', place: Place, options?: LaunchOptions): App {
  const app = new App(command, place, options);
  afterwards(() => app.stop());
  return app;
}

export function serve(place: Place, options?: LaunchOptions): Promise<App> {
  return spawnApp('serve', place, options).ready();
}

/** Sends part of a file and leaves the request open. Returns the way to hang up. */
export function beginUpload(url: string, part: string): () => void {
  const headers = { 'content-length': 2 * part.length };
  const upload = request(`${url}/api/datasets?name=unfinished.csv`, { method: 'POST', headers });
  upload.on('error', () => {}).write(part);
  return () => upload.destroy();
}

export async function bytesUnder(folder: string): Promise<number> {
  const paths = await readdir(folder, { recursive: true });
  const stats = await Promise.all(paths.map((path) => stat(join(folder, path)).catch(() => null)));
  return stats.reduce((total, each) => total + (each?.isFile() ? each.size : 0), 0);
}

/** Looks behind the API, in the database of a stopped app. */
export async function assertNoUnfinishedUploads(place: Place): Promise<void> {
  const database = await openDatabase(place);
  try {
    assert.equal(await database.prisma.dataset.count({ where: { uploadingAt: { not: null } } }), 0);
  } finally {
    await database.close();
  }
}

export function doneResults({ results = [] }: DatasetReport) {
  return results.filter((result) => result.status === 'done');
}

/** For an analysis of the `MIXED` algorithms. */
export function assertComplete(report: DatasetReport): void {
  assert.deepEqual(
    [report.status, ...doneResults(report).map(({ algorithm }) => algorithm)],
    ['done', ...ALGORITHMS],
  );
}

/** No two runs take the same time, so an equal result, `seconds` included, was not computed again. */
export function assertKept(before: DatasetReport, after: DatasetReport): void {
  for (const result of doneResults(before)) {
    assert.deepEqual(
      doneResults(after).filter(({ algorithm }) => algorithm === result.algorithm),
      [result],
    );
  }
}

export function scoresOf(report: DatasetReport): [string, number][] {
  return doneResults(report).map(({ algorithm, score }) => [algorithm, score]);
}
