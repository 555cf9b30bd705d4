// A thread in each job process, which keeps running while the job computes. It ends the process when that
// outgrows its memory limit (typed arrays and WebAssembly ignore V8's) or outlives the app.
import { workerData } from 'node:worker_threads';

const { limitBytes, parent }: { limitBytes: number; parent: number } = workerData;

setInterval(() => {
  if (process.memoryUsage.rss() > limitBytes || process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
}, 100);
