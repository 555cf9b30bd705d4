import { pipeline } from 'node:stream/promises';
import { DEFAULT_RECOMMENDER } from '@/lib/analysis/defaults';
import { analysisOptionsSchema, parseOptions, type AnalysisOptions } from '@/lib/analysis/options';
import {
  candidatesOf,
  describeAnalysis,
  overviewOf,
  prepareAnalysis,
  readOptionsOf,
  type Analysis,
} from '@/lib/analysis/pipeline';
import { predictCsv } from '@/lib/analysis/predict';
import type { Candidate } from '@/lib/analysis/report';
import { candidateName, concludeFrom } from '@/lib/analysis/verdict';
import { InputError } from '@/lib/core/errors';
import { formatCount } from '@/lib/core/wording';
import { learnerById } from '@/lib/learners/registry';
import { readTable } from '@/lib/read';
import { intakeOf, takeFile } from '@/lib/model/checks';
import { fileSource } from '@/lib/read/source';
import { runBenchmark } from './benchmark';
import { formatReport, type PartialReport } from './format';
import { formatError, formatNotices } from './remarks';
import { printable } from './text-table';

type Flags = Record<string, unknown> & { threads: number; json?: boolean; predictions?: boolean };

function optionsOf(flags: Flags): AnalysisOptions {
  const given = Object.entries(flags).filter(([name]) => name in analysisOptionsSchema.shape);
  const options = parseOptions(Object.fromEntries(given));
  candidatesOf(options);
  return options;
}

async function load(file: string, options: AnalysisOptions): Promise<Analysis> {
  return prepareAnalysis(await readTable(fileSource(file), readOptionsOf(options)), options);
}

/** A file that cannot be used is reported, and the others still run. */
async function reportEach(
  files: string[],
  flags: Flags,
  report: (analysis: Analysis) => PartialReport | Promise<PartialReport>,
) {
  const options = optionsOf(flags);
  for (const file of files) {
    try {
      const finished = await report(await load(file, options));
      console.log(flags.json ? JSON.stringify(finished) : formatReport(finished));
      if (finished.results?.some(({ status }) => status === 'failed')) process.exitCode = 1;
    } catch (error) {
      console.error(printable(`${file}: ${formatError(error)}`));
      process.exitCode = 1;
    }
  }
}

export const describe = (files: string[], flags: Flags) => reportEach(files, flags, describeAnalysis);

export const recommend = (files: string[], flags: Flags) =>
  reportEach(files, flags, async (analysis) => {
    // The other commands start sooner without these.
    const { recommendFor } = await import('@/lib/analysis/recommend');
    const { loadShippedKnowledge } = await import('@/lib/corpus/shipped');
    const description = describeAnalysis(analysis);
    const recommender = analysis.options.recommender ?? DEFAULT_RECOMMENDER;
    return {
      ...description,
      recommendation: recommendFor(analysis, description, loadShippedKnowledge(), recommender),
    };
  });

async function measureAll(analysis: Analysis, flags: Flags) {
  const [overview, results] = [overviewOf(analysis), await runBenchmark(analysis, flags)];
  return { ...overview, results, verdict: concludeFrom(overview, results) };
}

export const benchmark = (files: string[], flags: Flags) =>
  reportEach(files, flags, (analysis) => measureAll(analysis, flags));

async function chooseCandidate(analysis: Analysis, flags: Flags): Promise<Candidate> {
  if (analysis.options.algorithms)
    return candidatesOf(analysis.options).reduce((plain, tuned) => tuned ?? plain);
  const { verdict } = await measureAll(analysis, flags);
  if (!verdict) throw new InputError('no-result', 'No algorithm finished. Name one with --algorithm.');
  console.error(printable(verdict.sentence));
  return verdict.best;
}

/** Of two files, the message must say which is at fault. */
function blame(file: string) {
  return (error: unknown): never => {
    throw error instanceof InputError
      ? new InputError(error.code, `${file}: ${error.message}`, error.options)
      : error;
  };
}

export async function predict(
  file: string,
  newRows: string,
  flags: Flags & { algorithm?: string; threshold?: number },
) {
  const options = optionsOf({ ...flags, algorithms: flags.algorithm ? [flags.algorithm] : undefined });
  const analysis = await load(file, options).catch(blame(file));
  const source = fileSource(newRows);
  // Choosing an algorithm can take minutes, so unusable rows are refused first.
  if (!flags.algorithm)
    await takeFile(intakeOf(analysis.task, readOptionsOf(options)), source).catch(blame(newRows));
  // A named algorithm is not cross-validated, so it has no test rows.
  const notices = overviewOf(analysis).notices.filter(
    ({ code }) => !flags.algorithm || code !== 'sampled-test-rows',
  );
  for (const line of formatNotices(notices)) console.error(line);
  const candidate = await chooseCandidate(analysis, flags);
  const { threshold } = flags;
  const isProbability = !learnerById(candidate.algorithm).givesMargins;
  if (threshold !== undefined && isProbability && (threshold < 0 || threshold > 1))
    throw new InputError('invalid-options', `--threshold: ${candidateName(candidate)} scores from 0 to 1.`);
  console.error(`Predicting with ${candidateName(candidate)}.`);
  const { rows } = analysis.task.problem;
  const onTrained = (used: number) => {
    const [some, all] = [used, rows].map(formatCount);
    if (used < rows)
      console.error(`It trained on a sample of ${some} of the ${all} rows. --all-rows uses them all.`);
  };
  const csv = predictCsv(analysis, candidate, source, { threshold, onTrained });
  await pipeline(csv, process.stdout, { end: false }).catch(blame(newRows));
}
