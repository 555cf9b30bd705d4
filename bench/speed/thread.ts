// Our side of the benchmark, in a process of its own. Each job answers with CPU seconds.
import { createReadStream } from 'node:fs';
import Papa from 'papaparse';
import { DEFAULT_SEED } from '@/lib/analysis/defaults';
import { memoByIdentity } from '@/lib/core/memo';
import { optimiseLate } from '@/lib/core/optimiser';
import { runFold } from '@/lib/evaluation/cross-validation';
import { planFolds } from '@/lib/evaluation/folds';
import { learnerById } from '@/lib/learners/registry';
import type { LearnerOf } from '@/lib/learners/types';
import { measure } from '@/lib/measures/registry';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import { readProblem, withFolds } from '../support/reference';
import type { Workload } from './tables';

// As the commands do before they read a table.
optimiseLate();

const OPTIONS = { seed: DEFAULT_SEED, allRows: true, metric: 'accuracy' } as const;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function timed(work: () => unknown): Promise<number[]> {
  const start = cpuSeconds();
  await work();
  return [cpuSeconds() - start];
}

const originalOf = memoByIdentity((learner: LearnerOf<never>) => ({ ...learner }));

/** Adds the time of a learner's fits and predictions to `meter`. That leaves out encoding, as for the peers. */
function attachMeter(learner: LearnerOf<never>, meter: { seconds: number }): void {
  const time = <Result>(work: () => Result) => {
    const start = cpuSeconds();
    const result = work();
    meter.seconds += cpuSeconds() - start;
    return result;
  };
  const { fit, predict } = originalOf(learner);
  learner.fit = (training, settings) => time(() => fit(training, settings));
  learner.predict = (state, input) => time(() => predict(state, input));
}

export interface Learning extends Workload {
  algorithms: string[];
  /** Let the algorithms share sorted columns, as they do in an analysis. Otherwise each starts from a fresh copy. */
  together?: boolean;
  tuned?: boolean;
  firstFoldOnly?: boolean;
}

export async function learn({
  table,
  folds,
  algorithms,
  together,
  tuned,
  firstFoldOnly,
}: Learning): Promise<number[]> {
  const whole = await readProblem(table);
  const prepare = () => {
    const problem = withFolds(whole, folds);
    return { problem, plan: planFolds(problem, OPTIONS) };
  };
  const shared = together ? prepare() : null;
  return algorithms.map((id) => {
    const { problem, plan } = shared ?? prepare();
    const meter = { seconds: 0 };
    const learner = learnerById(id);
    attachMeter(learner, meter);
    const start = cpuSeconds();
    for (let fold = 0; fold < (firstFoldOnly ? 1 : plan.splits.length); fold++) {
      runFold(problem, plan, learner, fold, { ...OPTIONS, tuned });
    }
    // A search encodes and scores every inner fold, and all of that counts.
    return tuned ? cpuSeconds() - start : meter.seconds;
  });
}

export async function metaFeatures({ table }: Pick<Workload, 'table'>): Promise<number[]> {
  const problem = await readProblem(table);
  return timed(() => measure(problem, OPTIONS));
}

export function read({ table }: Pick<Workload, 'table'>): Promise<number[]> {
  return timed(() => readTable(fileSource(table.file), {}));
}

/** The floor for a reader built on papaparse: split the file, convert each cell, and keep nothing. */
export function parseOnly({ table }: Pick<Workload, 'table'>): Promise<number[]> {
  let total = 0;
  const chunk = ({ data }: Papa.ParseResult<string[]>) => {
    for (const row of data) for (let j = 0; j < row.length; j++) total += Number(row[j]) || 0;
  };
  return timed(
    () =>
      new Promise((resolve, error) =>
        Papa.parse(createReadStream(table.file, 'utf8'), {
          delimiter: ',',
          chunk,
          error,
          complete: () => resolve(total),
        }),
      ),
  );
}

export function peakBytes(): number[] {
  return [process.resourceUsage().maxRSS * 1024];
}
