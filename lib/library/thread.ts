// What the library and the command line run on other threads.
import { Tinypool } from 'tinypool';
import { performStep, type Experiment, type Step } from '@/lib/analysis/steps';
import { once } from '@/lib/core/memo';
import type { CorpusTask } from '@/lib/corpus/task';
import { planFolds } from '@/lib/evaluation/folds';
import type { Frame } from '@/lib/table/types';

/** A plan is quicker to make again than to send. */
export type SentExperiment = Omit<Experiment, 'plan'> & { allRows: boolean };

/** A pool serves one table, so the sorts and encodings that are cached on it serve every step. */
const experiment = once((): Experiment => {
  const sent: SentExperiment = Tinypool.workerData;
  return { ...sent, plan: planFolds(sent.problem, sent) };
});

/** Comes before a step that is timed, so that starting the thread is not. */
export function prepare(): void {
  experiment();
}

export function perform(step: Step): unknown {
  return performStep(experiment(), step);
}

export async function predict(frame: Frame) {
  return (await import('@/lib/model/predictor')).answer(Tinypool.workerData, frame);
}

export async function corpus(task: CorpusTask) {
  return (await import('@/lib/corpus/task')).runCorpusTask(task);
}
