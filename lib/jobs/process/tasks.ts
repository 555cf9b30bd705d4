// Everything that a job process can be asked to do. Inputs and outputs are plain data.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import { explainCandidate } from '@/lib/analysis/explain';
import { candidatesOf, describeAnalysis, estimateSeconds, runCandidate } from '@/lib/analysis/pipeline';
import { predictCsv } from '@/lib/analysis/predict';
import { recommendFor } from '@/lib/analysis/recommend';
import type { Candidate, Description } from '@/lib/analysis/report';
import { pythonScript } from '@/lib/analysis/script';
import { loadShippedKnowledge } from '@/lib/corpus/shipped';
import type { Settings } from '@/lib/learners/types';
import type { RecommenderId } from '@/lib/recommend/types';
import type { Findings } from '@/lib/store/analyses';
import type { FinishedRun } from '@/lib/store/results';
import { profileColumns } from '@/lib/analysis/profile';
import { fileSource } from '@/lib/read/source';
import { previewTable } from '@/lib/roles/preview';
import { analysisOf, type LocalFile, makeRoom, type TableInput, tableOf } from './tables';

export { runCorpusTask as buildCorpusEntry } from '@/lib/corpus/task';

export type CandidateInput = TableInput & { candidate: Candidate };

function packed(...parts: ArrayBufferView[]): Uint8Array<ArrayBuffer> {
  const bytes = parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  return new Uint8Array(gzipSync(Buffer.concat(bytes), { level: 1 }));
}

export async function preview(input: TableInput) {
  return previewTable(await tableOf(input), input.options);
}

/** Comes before each `run`, so that reading the table counts against no algorithm's time limit. */
export async function load(input: TableInput): Promise<void> {
  await analysisOf(input);
  makeRoom(input);
}

export async function describe(input: TableInput & { recommender: RecommenderId }): Promise<Findings> {
  const analysis = await analysisOf(input);
  const description = describeAnalysis(analysis);
  return {
    description,
    recommendation: recommendFor(analysis, description, loadShippedKnowledge(), input.recommender),
    // The tuned ones too, so that tuning can be scheduled later without the table.
    estimates: candidatesOf({ ...input.options, tune: true }).map((candidate) => ({
      ...candidate,
      seconds: estimateSeconds(analysis, candidate),
    })),
    profiles: packed(Buffer.from(JSON.stringify(profileColumns(analysis.task.problem)))),
  };
}

export async function recommend(
  input: TableInput & { description: Description; recommender: RecommenderId },
) {
  return recommendFor(await analysisOf(input), input.description, loadShippedKnowledge(), input.recommender);
}

export async function run(input: CandidateInput): Promise<FinishedRun> {
  const { result, diagnostics, outOfFold } = runCandidate(await analysisOf(input), input.candidate);
  return { result, diagnostics, outOfFold: packed(outOfFold.rows, outOfFold.labels, outOfFold.scores) };
}

export async function explain(input: CandidateInput) {
  return explainCandidate(await analysisOf(input), input.candidate);
}

export async function script(input: CandidateInput & { settings: Settings }) {
  return pythonScript(await analysisOf(input), input.candidate, input.settings);
}

export async function predict(
  input: CandidateInput & { rows: LocalFile; threshold?: number; outputPath: string },
) {
  const { candidate, rows, threshold } = input;
  const csv = predictCsv(await analysisOf(input), candidate, fileSource(rows.path, rows.fileName), {
    threshold,
  });
  await pipeline(csv, createWriteStream(input.outputPath));
}
