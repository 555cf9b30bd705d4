// The package's exports. Nothing here loads the web app or the database.
import { candidatesOf } from '@/lib/analysis/candidates';
import { DEFAULT_RECOMMENDER } from '@/lib/analysis/defaults';
import { parseOptions, type AnalysisOptions } from '@/lib/analysis/options';
import { describeAnalysis, prepareAnalysis, readOptionsOf, type Analysis } from '@/lib/analysis/pipeline';
import type { Description, Verdict } from '@/lib/analysis/report';
import { InputError } from '@/lib/core/errors';
import { decodeModel } from '@/lib/model/file';
import { checkWish, withWish, type Wish } from '@/lib/model/rule';
import { readTable } from '@/lib/read';
import type { Recommendation } from '@/lib/recommend/types';
import type { Table } from '@/lib/table/types';
import { pathOf, sourceOf, type Rows } from './input';
import { readModel } from './model-files';
import { runBenchmark, runTraining, type Benchmark } from './runs';
import { TrainedModel } from './trained-model';

export { InputError };
export type {
  AnalysisOptions,
  Benchmark,
  Description,
  Recommendation,
  Rows,
  Table,
  TrainedModel,
  Verdict,
  Wish,
};
export type { Notice } from '@/lib/core/notice';
export type { Remarks, RowPrediction } from '@/lib/model/predict';
export type { Rule } from '@/lib/model/rule';
export type { ModelSummary } from '@/lib/model/types';

interface Cores {
  /** How many cores to use. Default: all. */
  threads?: number;
}

/** The reading options of each table that `read` gave, which its models need for new rows. */
const readWith = new WeakMap<Table, AnalysisOptions>();

/** Reads a table into typed columns. Giving the result to the other functions saves reading it again. */
export async function read(rows: Rows, options: AnalysisOptions = {}): Promise<Table> {
  const reading = readOptionsOf(parseOptions(options));
  const table = await readTable(sourceOf(rows), reading);
  readWith.set(table, reading);
  return table;
}

async function tableOf(input: Rows | Table, options: AnalysisOptions): Promise<Table> {
  return readWith.has(input as Table) ? (input as Table) : read(input as Rows, options);
}

async function analyse(input: Rows | Table, given: AnalysisOptions): Promise<Analysis> {
  const options = parseOptions(given);
  candidatesOf(options);
  const table = await tableOf(input, options);
  return prepareAnalysis(table, { ...options, ...readWith.get(table) });
}

/** A table's columns, notices and meta-features. */
export async function describe(input: Rows | Table, options: AnalysisOptions = {}): Promise<Description> {
  return describeAnalysis(await analyse(input, options));
}

/** Ranks the algorithms for a table, without the full benchmark. `corpus` is a folder made by `whichfit corpus add`. */
export async function recommend(
  input: Rows | Table,
  { corpus, ...options }: AnalysisOptions & { corpus?: string } = {},
): Promise<Description & { recommendation: Recommendation }> {
  const { recommendFor } = await import('@/lib/analysis/recommend');
  const { readKnowledge } = await import('@/lib/corpus/folder');
  const { loadShippedKnowledge } = await import('@/lib/corpus/shipped');
  const table = await tableOf(input, options);
  const analysis = await analyse(table, options);
  const description = describeAnalysis(analysis);
  const knowledge = corpus === undefined ? loadShippedKnowledge() : readKnowledge(corpus);
  const recommender = options.recommender ?? DEFAULT_RECOMMENDER;
  return {
    ...description,
    recommendation: recommendFor(analysis, description, knowledge, recommender, { table }),
  };
}

/** Cross-validates the algorithms and their blend. `predictions` adds each one's out-of-fold labels. */
export async function benchmark(
  input: Rows | Table,
  { threads, predictions, ...options }: AnalysisOptions & Cores & { predictions?: boolean } = {},
): Promise<Benchmark> {
  return runBenchmark(await analyse(input, options), { threads, predictions });
}

/** Fits the winner of a benchmark, or `algorithm`, to all the labelled rows. */
export async function train(
  input: Rows | Table,
  settings: AnalysisOptions & Cores & Wish & { algorithm?: string } = {},
): Promise<TrainedModel> {
  const { threads, algorithm, threshold, recall, precision, missCost, falseAlarmCost, ...options } = settings;
  const wish = { threshold, recall, precision, missCost, falseAlarmCost };
  checkWish(wish);
  const { model } = await runTraining(await analyse(input, options), { threads, algorithm });
  return new TrainedModel(withWish(model, wish));
}

/** Opens a model's file, by its path or its bytes. */
export async function loadModel(file: string | URL | Uint8Array): Promise<TrainedModel> {
  return new TrainedModel(file instanceof Uint8Array ? decodeModel(file) : await readModel(pathOf(file)));
}
