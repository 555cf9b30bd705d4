// The time limit of one candidate.
import type { FoldOutcome } from '@/lib/evaluation/cross-validation';
import type { Workers } from './driver';
import type { Step } from './steps';

export class TimedOut extends Error {}

/** Adds up the time of one candidate's folds. One that could not be stopped times out all the same. */
export function clockOf(workers: Workers, seconds: number) {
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
