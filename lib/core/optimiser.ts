// When V8 optimises, in our own processes. A program that imports the library keeps its own settings.
import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 optimises much code that a small table hardly runs again. Waiting longer, and compiling each loop once, saves
 * a fifth of such a table's CPU time. Later engines have a cheaper middle tier, and not all these flags.
 */
const CHANGES = process.versions.node.startsWith('20.')
  ? [
      { late: '--interrupt-budget=800000', usual: '--interrupt-budget=67584' },
      { late: '--no-turbo-loop-peeling', usual: '--turbo-loop-peeling' },
    ]
  : [];
let isLate = false;

/** For a process that is about to be started. */
export const LATE_FLAGS = CHANGES.map(({ late }) => late);

/** For this process, once its modules are loaded. */
export function optimiseLate(): void {
  isLate = true;
  for (const flag of LATE_FLAGS) setFlagsFromString(flag);
}

/** While a flag is changed V8 refuses all cached code, Node's own too, which would cost each new thread 0.1 s. */
export function optimiseAsUsual(): void {
  if (isLate) for (const { usual } of CHANGES) setFlagsFromString(usual);
  isLate = false;
}
