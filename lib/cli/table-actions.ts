import { candidateName, candidatesOf } from '@/lib/analysis/candidates';
import { DEFAULT_RECOMMENDER } from '@/lib/analysis/defaults';
import { analysisOptionsSchema, parseOptions, type AnalysisOptions } from '@/lib/analysis/options';
import { describeAnalysis, prepareAnalysis, readOptionsOf, type Analysis } from '@/lib/analysis/pipeline';
import { optimiseLate } from '@/lib/core/optimiser';
import { formatCount } from '@/lib/core/wording';
import { runBenchmark, type RunSettings } from '@/lib/library/runs';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import type { Table } from '@/lib/table/types';
import { formatReport, type PartialReport } from './format';
import { showProgress } from './progress';
import { formatError } from './remarks';
import { printable } from './text-table';

export type Flags = Record<string, unknown> & { threads: number; json?: boolean; predictions?: boolean };

export function optionsOf(flags: Flags): AnalysisOptions {
  const given = Object.entries(flags).filter(([name]) => name in analysisOptionsSchema.shape);
  const options = parseOptions(Object.fromEntries(given));
  candidatesOf(options);
  return options;
}

function read(file: string, options: AnalysisOptions): Promise<Table> {
  optimiseLate();
  return readTable(fileSource(file), readOptionsOf(options));
}

export async function load(file: string, options: AnalysisOptions): Promise<Analysis> {
  return prepareAnalysis(await read(file, options), options);
}

export const progress: RunSettings['progress'] = (candidate, fold, rows) =>
  showProgress(`${candidateName(candidate)}, fold ${fold + 1}${rows ? `, ${formatCount(rows)} rows` : ''}`);

/** A file that cannot be used is reported, and the others still run. */
export async function forEachTable(
  files: string[],
  options: AnalysisOptions,
  use: (analysis: Analysis, table: Table) => Promise<void>,
) {
  for (const file of files) {
    try {
      const table = await read(file, options);
      await use(prepareAnalysis(table, options), table);
    } catch (error) {
      console.error(printable(`${file}: ${formatError(error)}`));
      process.exitCode = 1;
    }
  }
}

function reportEach(
  files: string[],
  flags: Flags,
  report: (analysis: Analysis, table: Table) => PartialReport | Promise<PartialReport>,
) {
  return forEachTable(files, optionsOf(flags), async (analysis, table) => {
    const finished = await report(analysis, table);
    console.log(flags.json ? JSON.stringify(finished) : formatReport(finished));
    if (finished.results?.some(({ status }) => status === 'failed')) process.exitCode = 1;
  });
}

export const describe = (files: string[], flags: Flags) => reportEach(files, flags, describeAnalysis);

export async function recommend(files: string[], flags: Flags & { corpus?: string }) {
  // The other commands start sooner without these.
  const { recommendFor } = await import('@/lib/analysis/recommend');
  const { readKnowledge, shippedFolder } = await import('@/lib/corpus/folder');
  const knowledge = readKnowledge(flags.corpus ?? shippedFolder());
  await reportEach(files, flags, (analysis, table) => {
    const description = describeAnalysis(analysis);
    const recommender = analysis.options.recommender ?? DEFAULT_RECOMMENDER;
    return {
      ...description,
      recommendation: recommendFor(analysis, description, knowledge, recommender, { table }),
    };
  });
}

export const benchmark = (files: string[], flags: Flags) =>
  reportEach(files, flags, (analysis) =>
    runBenchmark(analysis, { ...flags, progress }).finally(() => showProgress('')),
  );
