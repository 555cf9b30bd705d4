import type { ProcessPool } from '@/lib/jobs/processes';
import { Refusal } from '../refusal';

const MAX_BACKLOG = 100;

/** Work that a request waits for skips the queue, so it has a limit of its own. */
export function refuseWhenBusy(pool: ProcessPool): void {
  if (pool.backlog >= MAX_BACKLOG) throw new Refusal(429, 'busy', 'WhichFit is busy. Try again in a moment.');
}
