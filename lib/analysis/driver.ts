// The one driver: it plans an analysis's steps, applies the time limit and gathers the answers, whoever carries them out.
import pLimit from 'p-limit';
import { InputError, messageOf } from '@/lib/core/errors';
import type { FoldOutcome } from '@/lib/evaluation/cross-validation';
import type { Settings } from '@/lib/learners/types';
import { isBlend } from './candidates';
import { clockOf, TimedOut } from './clock';
import { stopsAfter, type Race, type Racer } from './race';
import type { AlgorithmRun, Candidate, SampleReason, UnfinishedResult } from './report';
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
  /** Without one, every candidate trains on all its rows. */
  race?: Race;
  /** Where a race is taken up again: the rounds that have been run, also of those that have ended. */
  earlier?: readonly (Candidate & Racer)[];
  /** For the blend: the untuned results that finished elsewhere. */
  ingredients?: Ingredient[];
}

export interface Observer {
  /** Before a candidate's first step. False skips the candidate. */
  begin?(candidate: Candidate): boolean | Promise<boolean>;
  progress?(candidate: Candidate, fold: number, trainingRows?: number): void;
  /** After each round of a race but the last: the result as it would be if the run were stopped now. */
  advance?(run: AlgorithmRun): void | Promise<void>;
  end?(outcome: Outcome): void | Promise<void>;
  /** The words for a failed step. Throwing ends the whole run. */
  explain?(error: unknown): string;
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

type Entry = Work['candidates'][number];

/** A candidate under way. */
interface Runner extends Racer {
  candidate: Entry;
  timed: ReturnType<typeof clockOf>;
  /** The round that it runs next. */
  round: number;
  wanted?: boolean | Promise<boolean>;
  /** What each fold's search chose. */
  settings: (Settings | undefined)[];
  latest?: AlgorithmRun;
}

export function stopped(run: AlgorithmRun, reason: SampleReason, ...warnings: string[]): AlgorithmRun {
  const { sample } = run.result;
  const own = { sample: sample && { ...sample, reason }, warnings: [...run.result.warnings, ...warnings] };
  return { ...run, result: { ...run.result, ...own } };
}

/**
 * Every fold of every candidate, each candidate's score after its folds, and the blend after them all. In a race that
 * happens once a round, and tuned candidates race only each other, so that tuning changes no other result.
 */
export async function drive(work: Work, workers: Workers, observer: Observer = {}): Promise<Outcome[]> {
  const { race } = work;
  const ended = new Map<Candidate, Outcome>();

  async function end(candidate: Candidate, outcome: Outcome): Promise<void> {
    if (ended.has(candidate)) return;
    ended.set(candidate, outcome);
    await observer.end?.(outcome);
  }

  /** A candidate that fails keeps the result of its last whole round. */
  function fail(candidate: Candidate, cause: unknown, latest?: AlgorithmRun): Promise<void> {
    const { algorithm, tuned } = candidate;
    const status = cause instanceof TimedOut ? 'timed-out' : 'failed';
    const error = cause instanceof TimedOut ? cause.message : (observer.explain ?? messageOf)(cause);
    const kept = latest && stopped(latest, 'failed', `On more rows: ${error}`);
    return end(candidate, kept ?? { result: { algorithm, tuned, status, error } });
  }

  function stepsOf(runner: Runner) {
    const { candidate, round } = runner;
    const { algorithm, tuned } = candidate;
    const mostRows = race?.course.sizes[round];
    const outcomes: FoldOutcome[] = [];
    let waiting = work.folds;

    async function run(fold: number): Promise<AlgorithmRun | undefined> {
      const settings = runner.settings[fold] ?? candidate.settings;
      const input = { algorithm, tuned, fold, settings, mostRows };
      outcomes[fold] = await runner.timed({ name: 'fold', input });
      runner.settings[fold] = outcomes[fold].settings;
      if (--waiting > 0) return;
      const earlier = race && runner.learningCurve.slice(0, round);
      return workers.perform({
        name: 'score',
        input: { algorithm, tuned, outcomes: outcomes.splice(0), earlier },
      });
    }

    return Array.from({ length: work.folds }, (_, fold) => async () => {
      if (!(await (runner.wanted ??= observer.begin?.(candidate) ?? true)) || ended.has(candidate)) return;
      observer.progress?.(candidate, fold, mostRows);
      const scored = await run(fold).catch((error) => fail(candidate, error, runner.latest));
      if (!scored) return;
      runner.learningCurve = scored.result.learningCurve ?? [];
      if (!race || round === race.course.sizes.length - 1)
        return end(candidate, stopped(scored, 'too-large'));
      runner.latest = stopped(scored, 'stopped');
      await observer.advance?.(runner.latest);
    });
  }

  async function runHeat(entries: readonly Entry[]): Promise<void> {
    const known = (work.earlier ?? []).filter(({ tuned }) => tuned === entries[0]?.tuned);
    const runners = entries.map((candidate): Runner => {
      const { algorithm } = candidate;
      const learningCurve = known.find((each) => each.algorithm === algorithm)?.learningCurve ?? [];
      // The last round that it is known to have run is run again, since it may be the one that it stops on.
      const round = Math.max(0, learningCurve.length - 1);
      const timed = clockOf(workers, work.timeLimit);
      return { algorithm, candidate, learningCurve, round, timed, settings: [] };
    });
    const racers = [
      ...runners,
      ...known.filter((each) => !entries.some(({ algorithm }) => algorithm === each.algorithm)),
    ];

    for (let round = 0; round < (race?.course.sizes.length ?? 1); round++) {
      const due = runners.filter((runner) => runner.round === round && !ended.has(runner.candidate));
      // After the first results, the costliest start first, so that the lanes finish together.
      const costOf = ({ algorithm }: Runner) => race?.course.seconds[algorithm][round] ?? 0;
      if (round > 0) due.sort((a, b) => costOf(b) - costOf(a));
      const limit = pLimit(workers.lanes);
      await limit.map(due.flatMap(stepsOf), (step) =>
        step().catch((error) => {
          limit.clearQueue();
          throw error;
        }),
      );
      const stops = race && stopsAfter(race, round, racers);
      for (const runner of due) {
        if (!runner.latest) continue;
        const reason = stops?.get(runner.algorithm);
        if (reason) await end(runner.candidate, stopped(runner.latest, reason));
        runner.round++;
      }
    }
  }

  const singles = work.candidates.filter((candidate) => !isBlend(candidate));
  const heats = race
    ? [false, true].map((tuned) => singles.filter((each) => each.tuned === tuned))
    : [singles];
  for (const heat of heats) await runHeat(heat);

  const blend = work.candidates.find(isBlend);
  if (blend && ((await observer.begin?.(blend)) ?? true)) {
    // In one order, since ties in the selection go to the earlier one.
    const ingredients = [...(work.ingredients ?? []), ...ingredientsOf([...ended.values()])].sort((a, b) =>
      a.algorithm < b.algorithm ? -1 : 1,
    );
    const nothing = () => new InputError('no-result', 'No algorithm finished, so there is nothing to blend.');
    const blended =
      ingredients.length > 0
        ? workers.perform({ name: 'blend', input: { ingredients } })
        : Promise.reject(nothing());
    await blended.then(
      (run) => end(blend, run),
      (error) => fail(blend, error),
    );
  }
  return work.candidates.flatMap((candidate) => ended.get(candidate) ?? []);
}
