// Whole analyses on this machine: what the library and the command line share.
import { availableParallelism } from 'node:os';
import { candidatesBehind, candidatesOf, isBlend, isSameCandidate } from '@/lib/analysis/candidates';
import { timeLimitOf } from '@/lib/analysis/defaults';
import { drive, isRun, type Observer, type Outcome, type Workers } from '@/lib/analysis/driver';
import { estimateSeconds, overviewOf, type Analysis } from '@/lib/analysis/pipeline';
import type { Overview, Result, UnfinishedResult, Verdict } from '@/lib/analysis/report';
import { concludeFrom } from '@/lib/analysis/verdict';
import { InputError } from '@/lib/core/errors';
import type { Model } from '@/lib/model/types';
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

/** The costliest start first, so that the threads finish together. The outcomes are in the order of the report. */
async function runAll(analysis: Analysis, workers: Workers, observer: Observer): Promise<Outcome[]> {
  const { options, plan } = analysis;
  const listed = candidatesOf(options);
  const seconds = new Map(listed.map((candidate) => [candidate, estimateSeconds(analysis, candidate)]));
  const candidates = listed.toSorted((a, b) => (seconds.get(b) ?? 0) - (seconds.get(a) ?? 0));
  const outcomes = await drive(
    { candidates, folds: plan.splits.length, timeLimit: timeLimitOf(options) },
    workers,
    observer,
  );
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
  const outcomes = await withWorkers(analysis, candidatesOf(analysis.options), threads, (workers) =>
    runAll(analysis, workers, { progress }),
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
  const { trainModel } = await import('@/lib/analysis/train');
  const { options } = analysis;
  if (algorithm) {
    const [plain, tuned] = isBlend({ algorithm })
      ? [{ algorithm, tuned: false }]
      : candidatesOf({ ...options, algorithms: [algorithm] });
    const named = tuned ?? plain;
    return withWorkers(analysis, candidatesBehind(named, options), threads, async (workers) => ({
      model: await trainModel(analysis, named, workers),
      verdict: null,
    }));
  }
  return withWorkers(analysis, candidatesOf(options), threads, async (workers) => {
    const outcomes = await runAll(analysis, workers, { progress });
    const verdict = concludeFrom(
      overviewOf(analysis),
      outcomes.map(({ result }) => result),
    );
    const runs = outcomes.filter(isRun);
    const own = verdict && runs.find(({ result }) => isSameCandidate(result, verdict.best));
    if (!own)
      throw new InputError(
        'no-result',
        `No algorithm finished. ${(outcomes[0].result as UnfinishedResult).error}`,
      );
    const grounds = {
      result: own.result,
      curve: own.diagnostics.curve,
      others: runs.map(({ result }) => result),
    };
    return { model: await trainModel(analysis, own.result, workers, grounds), verdict };
  });
}
