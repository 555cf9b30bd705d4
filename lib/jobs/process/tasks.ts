// Everything that a job process can be asked to do. Inputs and outputs are plain data.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import { candidatesOf, learnersOf } from '@/lib/analysis/candidates';
import { drive, isRun, stopped, thisThread } from '@/lib/analysis/driver';
import { describeAnalysis, estimateSeconds, experimentOf, overviewOf, workOf } from '@/lib/analysis/pipeline';
import type { AlgorithmRun, Overview } from '@/lib/analysis/report';
import { cleanedRows, cleanedTable, pythonScript, type ScriptedResult } from '@/lib/analysis/script';
import { performStep, type Step } from '@/lib/analysis/steps';
import { InputError } from '@/lib/core/errors';
import { gradientBoosting } from '@/lib/learners/gradient-boosting';
import type { Findings } from '@/lib/store/analyses';
import { profileColumns } from '@/lib/analysis/profile';
import { fileSource } from '@/lib/read/source';
import { previewTable } from '@/lib/holdout/preview';
import { recommend, type RecommendInput } from './corpus';
import { analysisOf, type LocalFile, makeRoom, type TableInput, tableOf } from './tables';

export * from './model-tasks';
export { runCorpusTask as buildCorpusEntry } from '@/lib/corpus/task';
export { readScores, recommend, recordOwnTable, studyCorpus, writeFolds } from './corpus';

/** Answers once the process has started. */
export function ping(): void {}

export async function preview(input: TableInput) {
  return previewTable(await tableOf(input), input.options);
}

const layoutOf = ({ dataset, evaluation: { scheme, folds, testRows, metric } }: Overview) =>
  JSON.stringify([
    dataset.columns.map(({ name, type, role }) => [name, type, role]),
    scheme,
    folds,
    testRows,
    metric,
  ]);

/** Comes before a step that is timed, so that reading the table is not. `earlier` is from another release. */
export async function load(input: TableInput & { isFirst: boolean; earlier?: Overview }): Promise<void> {
  const analysis = await analysisOf(input);
  if (input.isFirst && input.earlier && layoutOf(input.earlier) !== layoutOf(overviewOf(analysis))) {
    throw new InputError(
      'earlier-release',
      'This run began under an earlier release, which read or split the table in another way. Start a new run.',
    );
  }
  makeRoom();
}

export async function describe(input: RecommendInput): Promise<Omit<Findings, 'profiles'>> {
  const analysis = await analysisOf(input);
  const description = describeAnalysis(analysis);
  return {
    description,
    recommendation: await recommend({ ...input, description }),
    // The tuned ones too, so that tuning can be scheduled later without the table.
    estimates: candidatesOf({ ...input.options, tune: true }).map((candidate) => ({
      ...candidate,
      seconds: estimateSeconds(analysis, candidate),
    })),
  };
}

export async function profile(input: TableInput): Promise<Findings['profiles']> {
  const { problem } = (await analysisOf(input)).task;
  return new Uint8Array(gzipSync(JSON.stringify(profileColumns(problem)), { level: 1 }));
}

/** One algorithm's first round of a race, for a verdict as soon as the table is described. Boosting is quick, and seldom far off. */
export async function opener(input: TableInput): Promise<AlgorithmRun | undefined> {
  const analysis = await analysisOf(input);
  const { course, options } = analysis;
  if (!course || course.sizes.length < 2 || !learnersOf(options).includes(gradientBoosting)) return;
  const first = { ...analysis, course: { ...course, sizes: course.sizes.slice(0, 1) } };
  const work = workOf(first, [{ algorithm: gradientBoosting.id, tuned: false }]);
  const [outcome] = await drive(work, thisThread(experimentOf(analysis)));
  return isRun(outcome) ? stopped(outcome, 'stopped') : undefined;
}

export async function perform(input: TableInput & { step: Step }): Promise<unknown> {
  return performStep(experimentOf(await analysisOf(input)), input.step);
}

export async function script(input: TableInput & { result: ScriptedResult }) {
  return pythonScript(await analysisOf(input), input.result);
}

/** What a script reads: the new `rows` if there are any, else the table. */
export async function clean(
  input: TableInput & { result: ScriptedResult; rows?: LocalFile; outputPath: string },
) {
  const { rows, result, outputPath } = input;
  const analysis = await analysisOf(input);
  const csv = rows
    ? (await cleanedRows(analysis, fileSource(rows.path, rows.fileName))).csv
    : cleanedTable(analysis, result);
  await pipeline(csv, createWriteStream(outputPath));
}
