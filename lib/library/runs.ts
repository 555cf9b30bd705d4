// Whole analyses on this machine: what the library and the command line share.
import { availableParallelism } from 'node:os';
import {
  BLEND,
  candidatesBehind,
  candidatesOf,
  isSameCandidate,
  learnersOf,
} from '@/lib/analysis/candidates';
import { instantRecommenderOf } from '@/lib/analysis/defaults';
import { drive, isRun, type Observer, type Outcome, type Workers } from '@/lib/analysis/driver';
import {
  describeAnalysis,
  estimateSeconds,
  overviewOf,
  workOf,
  type Analysis,
} from '@/lib/analysis/pipeline';
import type { Candidate, Overview, Result, UnfinishedResult, Verdict } from '@/lib/analysis/report';
import { concludeFrom } from '@/lib/analysis/verdict';
import { InputError } from '@/lib/core/errors';
import type { Model } from '@/lib/model/types';
import { SHORTLIST } from '@/lib/recommend/types';
import { withWorkers } from './workers';

export interface RunSettings extends Pick<Observer, 'progress'> {
  /** How many cores to use. Default: all. */
  threads?: number;
}

export interface Benchmark extends Overview {
  results: Result[];
  /** Null if no algorithm finished. */
  verdict: Verdict | null;
}

/** The recommender's shortlist, where there is a race to give it a head start in. */
async function favouritesOf(analysis: Analysis): Promise<string[]> {
  if (!analysis.course || learnersOf(analysis.options).length <= SHORTLIST) return [];
  const { recommendFor } = await import('@/lib/analysis/recommend');
  const { loadShippedKnowledge } = await import('@/lib/corpus/shipped');
  const recommender = instantRecommenderOf(analysis.options);
  return recommendFor(analysis, describeAnalysis(analysis), loadShippedKnowledge(), recommender).shortlist;
}

/** The costliest start first, so that the threads finish together. The outcomes are in the order of `listed`. */
async function runAll(
  analysis: Analysis,
  listed: Candidate[],
  workers: Workers,
  observer: Observer,
): Promise<Outcome[]> {
  const seconds = new Map(listed.map((candidate) => [candidate, estimateSeconds(analysis, candidate)]));
  const candidates = listed.toSorted((a, b) => (seconds.get(b) ?? 0) - (seconds.get(a) ?? 0));
  const outcomes = await drive(workOf(analysis, candidates, await favouritesOf(analysis)), workers, observer);
  return listed.flatMap((candidate) => outcomes.filter(({ result }) => isSameCandidate(result, candidate)));
}

function withPredictions({ task: { problem } }: Analysis, outcome: Outcome): Result {
  if (!isRun(outcome)) return outcome.result;
  const { rows, labels } = outcome.outOfFold;
  const predicted = new Array<string | null>(problem.rows).fill(null);
  rows.forEach((row, i) => (predicted[row] = problem.classes[labels[i]]));
  return { ...outcome.result, predicted };
}

export async function runBenchmark(
  analysis: Analysis,
  { threads = availableParallelism(), progress, predictions }: RunSettings & { predictions?: boolean },
): Promise<Benchmark> {
  const candidates = candidatesOf(analysis.options);
  const outcomes = await withWorkers(analysis, candidates, threads, (workers) =>
    runAll(analysis, candidates, workers, { progress }),
  );
  const results = outcomes.map((outcome) =>
    predictions ? withPredictions(analysis, outcome) : outcome.result,
  );
  const overview = overviewOf(analysis);
  return { ...overview, results, verdict: concludeFrom(overview, results) };
}

/** The model of `algorithm` or, without one, of the benchmark's winner, with the verdict that chose it. */
export async function runTraining(
  analysis: Analysis,
  { threads = availableParallelism(), progress, algorithm }: RunSettings & { algorithm?: string },
): Promise<{ model: Model; verdict: Verdict | null }> {
  // A benchmark starts sooner without it.
  const { groundsAmong, trainModel } = await import('@/lib/analysis/train');
  const { options } = analysis;
  if (algorithm && algorithm !== BLEND) {
    const [plain, tuned] = candidatesOf({ ...options, algorithms: [algorithm] });
    const named = tuned ?? plain;
    return withWorkers(analysis, [named], threads, async (workers) => ({
      model: await trainModel(analysis, named, workers),
      verdict: null,
    }));
  }
  const blend = algorithm ? { algorithm, tuned: false } : null;
  const candidates = blend ? candidatesBehind(blend, options) : candidatesOf(options);
  return withWorkers(analysis, candidates, threads, async (workers) => {
    const outcomes = await runAll(analysis, candidates, workers, { progress });
    const results = outcomes.map(({ result }) => result);
    const verdict = blend ? null : concludeFrom(overviewOf(analysis), results);
    const chosen = blend ?? verdict?.best;
    if (!chosen)
      throw new InputError('no-result', `No algorithm finished. ${(results[0] as UnfinishedResult).error}`);
    return { model: await trainModel(analysis, chosen, workers, groundsAmong(outcomes, chosen)), verdict };
  });
}
