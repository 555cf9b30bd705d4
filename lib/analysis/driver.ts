// The one driver: it plans an analysis's steps, applies the time limit and gathers the answers, whoever carries them out.
import pLimit from 'p-limit';
import { InputError, messageOf } from '@/lib/core/errors';
import type { FoldOutcome } from '@/lib/evaluation/cross-validation';
import type { Settings } from '@/lib/learners/types';
import { isBlend } from './candidates';
import type { AlgorithmRun, Candidate, UnfinishedResult } from './report';
import {
  performStep,
  type Experiment,
  type Ingredient,
  type Step,
  type StepName,
  type StepOutput,
} from './steps';

/** Threads, job processes or this very thread, holding one experiment. */
export interface Workers {
  /** How many steps may be under way at once. */
  lanes: number;
  /** Calls `startClock` once a worker is ready, and gives up the step when its signal aborts, if it can. */
  perform<Name extends StepName>(step: Step<Name>, startClock?: () => AbortSignal): Promise<StepOutput<Name>>;
}

export function thisThread(experiment: Experiment): Workers {
  return {
    lanes: 1,
    async perform(step, startClock) {
      startClock?.();
      return performStep(experiment, step);
    },
  };
}

export type Outcome = AlgorithmRun | { result: UnfinishedResult };

export const isRun = (outcome: Outcome): outcome is AlgorithmRun => outcome.result.status === 'done';

export interface Work {
  /** In the order to start them. With `settings`, a tuned one uses those and searches no grid. */
  candidates: readonly (Candidate & { settings?: Settings })[];
  folds: number;
  /** Seconds that the folds of one candidate may take together. */
  timeLimit: number;
  /** For the blend: the untuned results that finished elsewhere. */
  ingredients?: Ingredient[];
}

export interface Observer {
  /** Before a candidate's first step. False skips the candidate. */
  begin?(candidate: Candidate): boolean | Promise<boolean>;
  progress?(candidate: Candidate, fold: number): void;
  end?(outcome: Outcome): void | Promise<void>;
  /** The words for a failed step. Throwing ends the whole run. */
  explain?(error: unknown): string;
}

class TimedOut extends Error {}

/** Adds up the time of one candidate's folds. One that could not be stopped times out all the same. */
function clockOf(workers: Workers, seconds: number) {
  let spentMs = 0;
  return async (step: Step<'fold'>): Promise<FoldOutcome> => {
    const alarm = new AbortController();
    let start = performance.now();
    let timer: NodeJS.Timeout | undefined;
    try {
      const outcome = await workers.perform(step, () => {
        clearTimeout(timer);
        start = performance.now();
        timer = setTimeout(() => alarm.abort(), 1000 * seconds - spentMs);
        return alarm.signal;
      });
      spentMs += performance.now() - start;
      if (spentMs > 1000 * seconds) alarm.abort();
      alarm.signal.throwIfAborted();
      return outcome;
    } catch (error) {
      throw alarm.signal.aborted ? new TimedOut(`Stopped at the time limit of ${seconds} seconds.`) : error;
    } finally {
      clearTimeout(timer);
    }
  };
}

export function ingredientsOf(outcomes: readonly Outcome[]): Ingredient[] {
  return outcomes
    .filter(isRun)
    .filter(({ result }) => !result.tuned && !isBlend(result))
    .map(({ result, outOfFold }) => ({
      algorithm: result.algorithm,
      probabilities: outOfFold.probabilities,
    }));
}

/** Every fold of every candidate, each candidate's score after its folds, and the blend after them all. */
export async function drive(work: Work, workers: Workers, observer: Observer = {}): Promise<Outcome[]> {
  const ended = new Map<Candidate, Outcome>();

  /** A step that gives a run ends its candidate, and so does one that fails. */
  async function attempt(candidate: Candidate, step: () => Promise<AlgorithmRun | undefined>): Promise<void> {
    const { algorithm, tuned } = candidate;
    const outcome = await step().catch((error): Outcome => {
      const failure: Omit<UnfinishedResult, keyof Candidate> =
        error instanceof TimedOut
          ? { status: 'timed-out', error: error.message }
          : { status: 'failed', error: (observer.explain ?? messageOf)(error) };
      return { result: { algorithm, tuned, ...failure } };
    });
    if (!outcome || ended.has(candidate)) return;
    ended.set(candidate, outcome);
    await observer.end?.(outcome);
  }

  function stepsOf(candidate: Work['candidates'][number]) {
    const timed = clockOf(workers, work.timeLimit);
    const outcomes: FoldOutcome[] = [];
    let wanted: boolean | Promise<boolean> | undefined;
    let waiting = work.folds;
    return Array.from({ length: work.folds }, (_, fold) => async () => {
      if (!(await (wanted ??= observer.begin?.(candidate) ?? true)) || ended.has(candidate)) return;
      observer.progress?.(candidate, fold);
      await attempt(candidate, async () => {
        outcomes[fold] = await timed({ name: 'fold', input: { ...candidate, fold } });
        if (--waiting === 0)
          return workers.perform({ name: 'score', input: { ...candidate, outcomes: outcomes.splice(0) } });
      });
    });
  }

  const limit = pLimit(workers.lanes);
  const steps = work.candidates.filter((candidate) => !isBlend(candidate)).flatMap(stepsOf);
  await limit.map(steps, (step) =>
    step().catch((error) => {
      limit.clearQueue();
      throw error;
    }),
  );

  const blend = work.candidates.find(isBlend);
  if (blend && ((await observer.begin?.(blend)) ?? true)) {
    // In one order, since ties in the selection go to the earlier one.
    const ingredients = [...(work.ingredients ?? []), ...ingredientsOf([...ended.values()])].sort((a, b) =>
      a.algorithm < b.algorithm ? -1 : 1,
    );
    await attempt(blend, async () => {
      if (ingredients.length === 0)
        throw new InputError('no-result', 'No algorithm finished, so there is nothing to blend.');
      return workers.perform({ name: 'blend', input: { ingredients } });
    });
  }
  return work.candidates.flatMap((candidate) => ended.get(candidate) ?? []);
}
