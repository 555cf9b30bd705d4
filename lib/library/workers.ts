// This machine's cores, as workers for the driver.
import { thisThread, type Workers } from '@/lib/analysis/driver';
import { estimateSeconds, experimentOf, type Analysis } from '@/lib/analysis/pipeline';
import type { Candidate } from '@/lib/analysis/report';
import type { Step, StepName, StepOutput } from '@/lib/analysis/steps';
import { sum } from '@/lib/core/statistics';
import { isNumberColumn, type Problem } from '@/lib/table/types';
import { withThreads, type Threads } from './threads';

/** Below this estimate, starting and warming up threads costs more than they save. */
export const THREADS_FROM_SECONDS = 2;
/** A lone thread saves nothing. It is started only for work that might come near the usual time limit. */
const LONE_THREAD_FROM_SECONDS = 20;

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

function workersOn(threads: Threads, lanes: number): Workers {
  return {
    lanes,
    async perform<Name extends StepName>(step: Step<Name>, startClock?: () => AbortSignal) {
      if (startClock) await threads.run('prepare', undefined);
      return (await threads.run('perform', step, startClock?.())) as StepOutput<Name>;
    },
  };
}

/** Lends workers that suit the size of `candidates`. */
export function withWorkers<Output>(
  analysis: Analysis,
  candidates: readonly Candidate[],
  threads: number,
  work: (workers: Workers) => Promise<Output>,
): Promise<Output> {
  const { plan, ...experiment } = experimentOf(analysis);
  const seconds = sum(candidates.map((candidate) => estimateSeconds(analysis, candidate)));
  // Only a thread can be stopped at a time limit.
  if (
    seconds < (threads > 1 ? THREADS_FROM_SECONDS : LONE_THREAD_FROM_SECONDS) &&
    !analysis.options.timeLimit
  )
    return work(thisThread({ ...experiment, plan }));
  const lanes = Math.min(threads, candidates.length * plan.splits.length);
  const sent = { ...experiment, problem: share(experiment.problem), allRows: plan.allRows };
  return withThreads(lanes, (pool) => work(workersOn(pool, lanes)), sent);
}
