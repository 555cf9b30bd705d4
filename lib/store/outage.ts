import { inspect } from 'node:util';
import type { Failure } from './documents';

const DISK_FULL = /\b(53100|ENOSPC|EDQUOT)\b|No space left on device/;
const UNREACHABLE = new RegExp(
  [
    '\\b(ECONNREFUSED|ECONNRESET|ETIMEDOUT|EPIPE|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH)\\b',
    // A Unix socket goes away with its server.
    'connect ENOENT|PrismaClientKnownRequestError[^]*ENOENT',
    // Postgres: connection failures, too many connections, shutting down or starting up, I/O errors.
    "'(08[0-9P]{3}|53300|57P0[1-3]|58030)'",
    // Prisma: unreachable, timed out, closed, no free connection, transaction lost.
    '\\bP(1001|1002|1008|1017|2024|2028|2037)\\b',
    'Connection terminated|connection error|Client was closed|timeout exceeded when trying to connect',
    'embedded database could not be opened',
  ].join('|'),
);

/** Recognises the failures that pass by themselves, so that the work is worth trying again. */
export function outageOf(error: unknown): Failure | null {
  if (error instanceof Error && error.name === 'InputError') return null;
  // A job process has no database, and its messages may quote cells.
  const fromTask = error instanceof Error && error.name === 'TaskFailed';
  // Prisma, its adapter and pg each nest the cause in a different place.
  const text = fromTask ? String((error as NodeJS.ErrnoException).code) : inspect(error, { depth: 6 });
  if (DISK_FULL.test(text)) {
    return {
      code: 'disk-full',
      message: 'The disk is full. Free some space and try again: nothing is lost.',
    };
  }
  if (UNREACHABLE.test(text)) {
    return {
      code: 'database-unavailable',
      message: 'The database cannot be reached, or its disk is full. Try again shortly: nothing is lost.',
    };
  }
  return null;
}
