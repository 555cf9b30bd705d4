import { getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageRoot } from '@/lib/core/package-root';

export * from './tasks';

const [memoryMb, parent, niceness] = process.argv.slice(2).map(Number);
process.title = 'whichfit job';
setPriority(Math.max(getPriority(), niceness));
// Ctrl-C reaches the whole process group. The app stops its jobs itself, so that none counts as crashed.
process.on('SIGINT', () => {});
new Worker(join(packageRoot(), 'dist/job-watchdog.js'), {
  workerData: { limitBytes: memoryMb * 2 ** 20, parent },
  execArgv: [],
}).unref();
