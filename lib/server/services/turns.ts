import pLimit, { type LimitFunction } from 'p-limit';
import type { ProcessPool } from '@/lib/jobs/processes';
import { Refusal } from '../refusal';

/** Each may hold a table, so this bounds the memory that requests can take. */
const AT_ONCE = 2;
const MOST_WAITING = 100;

/** Work that a request waits for skips the queue and takes turns here instead, small tables apart from large. */
export class Turns {
  private readonly limits = new Map<ProcessPool, LimitFunction>();

  take<Output>(pool: ProcessPool, work: () => Promise<Output>): Promise<Output> {
    const limit = this.limits.get(pool) ?? pLimit(AT_ONCE);
    this.limits.set(pool, limit);
    if (limit.pendingCount < MOST_WAITING) return limit(work);
    return Promise.reject(new Refusal(429, 'busy', 'WhichFit is busy. Try again in a moment.'));
  }
}
