import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { optimiseAsUsual } from '@/lib/core/optimiser';
import { packageRoot } from '@/lib/core/package-root';
import type { Model } from '@/lib/model/types';
import type * as tasks from './thread';

type Tasks = typeof tasks;

export interface Threads {
  /** Runs an export of thread.ts. Aborting ends the thread. */
  run<Name extends keyof Tasks>(
    name: Name,
    task: Parameters<Tasks[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
}

export async function withThreads<Result>(
  count: number,
  work: (threads: Threads) => Promise<Result>,
  workerData?: tasks.SentExperiment | Model,
): Promise<Result> {
  optimiseAsUsual();
  const { Tinypool } = await import('tinypool');
  const filename = pathToFileURL(join(packageRoot(), 'dist/thread.js')).href;
  // The caller's own flags, such as --input-type, may not suit a thread.
  const pool = new Tinypool({ filename, minThreads: count, maxThreads: count, workerData, execArgv: [] });
  try {
    return await work({ run: (name, task, signal) => pool.run(task, { name, signal }) });
  } finally {
    await pool.destroy();
  }
}
