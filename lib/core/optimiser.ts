// When V8 optimises. Only the command line asks for a change: a program that imports the library keeps its own settings.
import { setFlagsFromString } from 'node:v8';

const USUAL_BUDGET = 67_584;
let isLate = false;

/**
 * Node 20 optimises much code that a short command hardly runs again. Waiting longer saves a fifth of a small table's CPU
 * time. Later engines have a cheaper middle tier, and no such flag. Call it once the modules are loaded.
 */
export function optimiseLate(): void {
  isLate = process.versions.node.startsWith('20.');
  if (isLate) setFlagsFromString('--interrupt-budget=800000');
}

/** While a flag is changed V8 refuses all cached code, Node's own too, which would cost each new thread 0.1 s. */
export function optimiseAsUsual(): void {
  if (isLate) setFlagsFromString(`--interrupt-budget=${USUAL_BUDGET}`);
  isLate = false;
}
