// What the command line runs on other threads.
import type { Candidate } from '@/lib/analysis/report';
import type { CorpusTask } from '@/lib/corpus/task';
import { runFold, type FoldOutcome } from '@/lib/evaluation/cross-validation';
import { planFolds, type Plan } from '@/lib/evaluation/folds';
import type { Metric } from '@/lib/evaluation/types';
import { learnerById } from '@/lib/learners/registry';
import type { Problem } from '@/lib/table/types';

export interface FoldTask extends Candidate {
  problem: Problem;
  allRows: boolean;
  metric: Metric;
  seed: number;
  fold: number;
}

/** A pool serves one table. Keeping its first copy keeps the sorts and encodings that are cached on it. */
let table: { problem: Problem; plan: Plan } | undefined;

export function fold(task: FoldTask): FoldOutcome {
  table ??= { problem: task.problem, plan: planFolds(task.problem, task) };
  return runFold(table.problem, table.plan, learnerById(task.algorithm), task.fold, task);
}

export async function corpus(task: CorpusTask) {
  return (await import('@/lib/corpus/task')).runCorpusTask(task);
}
