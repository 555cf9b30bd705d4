import { isBlend } from '@/lib/analysis/candidates';
import type { Candidate } from '@/lib/analysis/report';
import type { Estimate } from '@/lib/store/analyses';

/** Each lane is a queue with workers of its own, so a job waits only for others of its kind. */
export const LANES = ['small', 'large', 'slow'] as const;
export type Lane = (typeof LANES)[number];

export interface Placement {
  lane: Lane;
  /** Higher runs sooner. */
  priority: number;
}

export interface Batch extends Placement {
  candidates: Candidate[];
}

const SMALL_BYTES = 2 << 20;
const SMALL_SECONDS = 2;
const SLOW_SECONDS = 60;
/** A job costs two commits, which is not worth paying for an algorithm that takes milliseconds. */
const BATCH_SECONDS = 0.1;
/** Priorities within one analysis span less than this. */
const PLACES = 100;

function isSmall(bytes: number): boolean {
  return bytes <= SMALL_BYTES;
}

/** Tables within a factor of four rank alike, and so go first come, first served. */
function sizePriority(bytes: number): number {
  return -PLACES * Math.ceil(Math.log2(Math.max(bytes, 1 << 18)) / 2);
}

/** Somebody is looking at an empty page, so preparation goes ahead of every algorithm. */
export function placePreparation(bytes: number): Placement {
  return { lane: laneOf(bytes), priority: PLACES * PLACES + sizePriority(bytes) };
}

export function laneOf(bytes: number, seconds = 0): Lane {
  if (seconds > SLOW_SECONDS) return 'slow';
  return isSmall(bytes) && seconds <= SMALL_SECONDS ? 'small' : 'large';
}

/** So quick that waiting for the final shortlist would take longer than running them all. */
export function isQuick(bytes: number, estimates: Estimate[]): boolean {
  const seconds = estimates.reduce((total, each) => total + (each.tuned ? 0 : each.seconds), 0);
  return isSmall(bytes) && seconds <= 2 * SMALL_SECONDS;
}

/** Defaults before tuned ones; within each, the shortlist in its order and then the quickest first; the blend after its members. */
function inOrder(estimates: Estimate[], shortlist: string[]): Estimate[] {
  const place = ({ algorithm }: Estimate) =>
    shortlist.includes(algorithm) ? shortlist.indexOf(algorithm) : shortlist.length;
  return estimates.toSorted(
    (a, b) =>
      Number(a.tuned) - Number(b.tuned) ||
      Number(isBlend(a)) - Number(isBlend(b)) ||
      place(a) - place(b) ||
      a.seconds - b.seconds,
  );
}

export function planBatches(bytes: number, estimates: Estimate[], shortlist: string[]): Batch[] {
  const batches: Batch[] = [];
  let filled = Infinity;
  for (const { algorithm, tuned, seconds } of inOrder(estimates, shortlist)) {
    const lane = laneOf(bytes, seconds);
    filled += seconds;
    if (lane !== 'small' || filled > BATCH_SECONDS) {
      batches.push({ lane, priority: sizePriority(bytes) - batches.length, candidates: [] });
      filled = lane === 'small' ? seconds : Infinity;
    }
    batches[batches.length - 1].candidates.push({ algorithm, tuned });
  }
  return batches;
}

/** A race is one job, since each round depends on everyone's last. The tuned candidates have a race of their own. */
export function planRaces(bytes: number, estimates: Estimate[], favourites: string[]): Batch[] {
  const ordered = inOrder(estimates, favourites);
  return [false, true].flatMap((isTuned, place) => {
    const own = ordered.filter(({ tuned }) => tuned === isTuned);
    if (own.length === 0) return [];
    const candidates = own.map(({ algorithm, tuned }) => ({ algorithm, tuned }));
    // Few of them will run all their rounds, and the first is the likeliest to.
    const lane = own[0].seconds > SLOW_SECONDS ? 'slow' : 'large';
    return { lane, priority: sizePriority(bytes) - place, candidates };
  });
}
