import pLimit from 'p-limit';
import { timeLimitOf } from '@/lib/analysis/defaults';
import {
  candidatesOf,
  estimateSeconds,
  runCandidate,
  summariseRun,
  type Analysis,
} from '@/lib/analysis/pipeline';
import type { AlgorithmRun, Candidate, Result } from '@/lib/analysis/report';
import { candidateName } from '@/lib/analysis/verdict';
import { messageOf } from '@/lib/core/errors';
import { sum } from '@/lib/core/statistics';
import { poolFolds, type FoldOutcome } from '@/lib/evaluation/cross-validation';
import { isNumberColumn, type Problem } from '@/lib/table/types';
import { showProgress } from './progress';
import { withThreads } from './threads';

/** Below this estimate, starting and warming up threads costs more than they save. */
export const THREADS_FROM_SECONDS = 1;

type Finish = (run: AlgorithmRun) => Result;

/** The problem with its columns in shared memory, so that sending it to a thread copies no cells. */
function share(problem: Problem): Problem {
  const predictors = problem.predictors.map((column) => {
    const cells = isNumberColumn(column) ? column.values : column.codes;
    const buffer = new SharedArrayBuffer(cells.byteLength);
    new Uint8Array(buffer).set(new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength));
    return isNumberColumn(column)
      ? { ...column, values: new Float64Array(buffer) }
      : { ...column, codes: new Int32Array(buffer) };
  });
  return { ...problem, predictors };
}

/** Folds are the unit of work, costliest first, so that the threads finish together. */
async function runOnThreads(
  analysis: Analysis,
  candidates: Candidate[],
  threadCount: number,
  finish: Finish,
): Promise<Result[]> {
  const { task, plan, metric, seed } = analysis;
  const common = { problem: share(task.problem), allRows: plan.allRows, metric, seed };
  const limit = timeLimitOf(analysis.options);
  const runs = candidates.map((candidate) => ({
    candidate,
    estimate: estimateSeconds(analysis, candidate),
    outcomes: new Map<number, FoldOutcome>(),
    spentMs: 0,
    result: { ...candidate, status: 'queued' } as Result,
  }));
  const folds = [...plan.splits.keys()];
  const work = runs
    .toSorted((a, b) => b.estimate - a.estimate)
    .flatMap((run) => folds.map((fold) => ({ run, fold })));
  const lanes = Math.min(threadCount, work.length);
  let started = 0;
  await withThreads(lanes, (threads) =>
    pLimit(lanes).map(work, async ({ run, fold }) => {
      showProgress(`${++started}/${work.length} ${candidateName(run.candidate)}, fold ${fold + 1}`);
      if (run.result.status !== 'queued') return;
      const start = performance.now();
      const signal = AbortSignal.timeout(Math.max(1, Math.ceil(1000 * limit - run.spentMs)));
      try {
        run.outcomes.set(fold, await threads.run('fold', { ...common, ...run.candidate, fold }, signal));
        run.spentMs += performance.now() - start;
        if (run.outcomes.size < folds.length) return;
        const outcomes = folds.flatMap((each) => run.outcomes.get(each) ?? []);
        run.outcomes.clear();
        run.result = finish(summariseRun(analysis, run.candidate, poolFolds(task.problem, plan, outcomes)));
      } catch (error) {
        run.result = signal.aborted
          ? {
              ...run.candidate,
              status: 'timed-out',
              error: `It passed the time limit of ${limit} s (--time-limit).`,
            }
          : { ...run.candidate, status: 'failed', error: messageOf(error) };
      }
    }),
  );
  showProgress('');
  return runs.map((run) => run.result);
}

export async function runBenchmark(
  analysis: Analysis,
  flags: { threads: number; predictions?: boolean },
): Promise<Result[]> {
  const { problem } = analysis.task;
  const finish: Finish = ({ result, outOfFold }) => {
    if (!flags.predictions) return result;
    const predicted = new Array<string | null>(problem.rows).fill(null);
    outOfFold.rows.forEach((row, i) => (predicted[row] = problem.classes[outOfFold.labels[i]]));
    return { ...result, predicted };
  };
  const candidates = candidatesOf(analysis.options);
  const quick =
    sum(candidates.map((candidate) => estimateSeconds(analysis, candidate))) < THREADS_FROM_SECONDS;
  // Only a thread can be stopped at a time limit.
  if (!quick || analysis.options.timeLimit) return runOnThreads(analysis, candidates, flags.threads, finish);
  return candidates.map((candidate) => finish(runCandidate(analysis, candidate)));
}
