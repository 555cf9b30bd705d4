import type { Logger } from 'pino';
import { InputError, messageOf } from '@/lib/core/errors';
import type { Database } from '@/lib/store/database';
import type { Failure } from '@/lib/store/documents';
import { outageOf } from '@/lib/store/outage';
import type { Changes } from './changes';
import type { Engine } from './engine';
import { ProcessLost, TimedOut } from './processes';
import type { Queue } from './queue';

/** What jobs and services work with. */
export interface JobContext {
  database: Database;
  queue: Queue;
  engine: Engine;
  changes: Changes;
  log: Logger;
}

/** The reason to store for a job's error. An abort or an outage is thrown on, so that the queue tries again. */
export function failureOf(error: unknown, signal: AbortSignal): Failure {
  if (signal.aborted || outageOf(error)) throw error;
  if (error instanceof InputError) return { code: error.code, message: error.message };
  if (error instanceof ProcessLost) return { code: 'out-of-memory', message: error.message };
  if (error instanceof TimedOut) return { code: 'timed-out', message: error.message };
  return { code: 'job-failed', message: `WhichFit failed on this table: ${messageOf(error)}` };
}
