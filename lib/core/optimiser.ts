// When V8 optimises, in our own processes. A program that imports the library keeps its own settings.
import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 optimises much code that a small table hardly runs again. Waiting longer saves a fifth of such a table's CPU
 * time. Later engines have a cheaper middle tier, and no such flag.
 */
export const LATE_FLAGS = process.versions.node.startsWith('20.') ? ['--interrupt-budget=800000'] : [];
const USUAL_FLAG = '--interrupt-budget=67584';
let isLate = false;

/** For this process, once its modules are loaded. */
export function optimiseLate(): void {
  for (const flag of LATE_FLAGS) setFlagsFromString(flag);
  isLate = LATE_FLAGS.length > 0;
}

/** While a flag is changed V8 refuses all cached code, Node's own too, which would cost each new thread 0.1 s. */
export function optimiseAsUsual(): void {
  if (isLate) setFlagsFromString(USUAL_FLAG);
  isLate = false;
}
