import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { InputError } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import type * as tasks from './process/tasks';

type Tasks = typeof tasks;

/** An idle process that is not kept warm exits after this long, and its tables go with it. */
const IDLE_MS = 3 * 60_000;

/** On busy cores, pages go before small jobs, and small jobs before large ones. */
const KINDS = {
  small: { niceness: 5, flags: [], env: {} },
  large: {
    niceness: 12,
    // A fold's arrays are garbage when it ends. Incremental marking gets no turn during a computation, and
    // glibc keeps freed blocks of up to 32 MB: together they cost a million-row job 300 MB.
    flags: ['--no-incremental-marking', '--expose-gc'],
    env: { MALLOC_MMAP_THRESHOLD_: String(2 ** 20) },
  },
};
type Kind = keyof typeof KINDS;

/** The process died under a task. Tinypool does not say why; short of a kill, it is memory. */
export class ProcessLost extends Error {
  override readonly name = 'ProcessLost';

  constructor(memoryMb: number) {
    super(
      `The job ran out of memory: one job may use ${memoryMb} MB. ` +
        'Use fewer rows or columns, or start WhichFit with a larger --job-memory.',
    );
  }
}

export class TimedOut extends Error {}

/** Gives the work a signal that aborts with `TimedOut`. */
export async function withinLimit<Output>(
  seconds: number,
  work: (signal: AbortSignal) => Promise<Output>,
): Promise<Output> {
  const limit = new AbortController();
  const stop = () => limit.abort(new TimedOut(`Stopped at the time limit of ${seconds} seconds.`));
  const timer = setTimeout(stop, seconds * 1000);
  try {
    return await work(limit.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** One child process, started when first needed and again after it has ended. */
export class JobProcess {
  busy = false;
  usedAt = 0;
  /** The dataset that it last worked on, which it still holds parsed. */
  datasetId?: string;
  private readonly child: Tinypool;

  constructor(
    private readonly memoryMb: number,
    kind: Kind,
    keepWarm: boolean,
  ) {
    const { niceness, flags, env } = KINDS[kind];
    this.child = new Tinypool({
      filename: pathToFileURL(join(packageRoot(), 'dist/job-process.js')).href,
      runtime: 'child_process',
      serialization: 'advanced',
      minThreads: keepWarm ? 1 : 0,
      maxThreads: 1,
      idleTimeout: IDLE_MS,
      argv: [String(memoryMb), String(process.pid), String(niceness)],
      execArgv: [`--max-old-space-size=${memoryMb}`, ...flags],
      env: { ...process.env, DATABASE_URL: '', ...env },
      name: 'load',
    });
    // An idle process that dies is simply replaced.
    this.child.on('error', () => {});
  }

  /** Aborting ends the process, since nothing else can stop a computation. */
  async call<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    try {
      signal?.throwIfAborted();
      return await this.child.run(input, { name, signal });
    } catch (thrown) {
      signal?.throwIfAborted();
      // Errors cross the process boundary as plain objects.
      const { name: kind, code = '', message = String(thrown), stack } = thrown as NodeJS.ErrnoException;
      if (kind === 'InputError') throw new InputError(code, message, (thrown as InputError).options);
      if (thrown instanceof Error) throw new ProcessLost(this.memoryMb);
      throw Object.assign(new Error(message), { name: 'TaskFailed', code, stack });
    }
  }

  stop(): Promise<void> {
    return this.child.destroy();
  }
}

/**
 * Lends out job processes: one that already holds the table, else the one used most recently, else a new one.
 * Nobody waits here, since each borrower limits itself.
 */
export class ProcessPool {
  readonly processes: JobProcess[];

  constructor(
    private readonly kind: Kind,
    private readonly memoryMb: number,
    warm: number,
  ) {
    this.processes = Array.from({ length: warm }, () => new JobProcess(memoryMb, kind, true));
  }

  async use<Output>(
    datasetId: string | undefined,
    work: (process: JobProcess) => Promise<Output>,
  ): Promise<Output> {
    const idle = this.processes.filter(({ busy }) => !busy).sort((a, b) => b.usedAt - a.usedAt);
    const chosen = idle.find((each) => each.datasetId === datasetId) ?? idle.at(0) ?? this.grow();
    chosen.busy = true;
    try {
      return await work(chosen);
    } finally {
      Object.assign(chosen, { busy: false, usedAt: Date.now(), datasetId: datasetId ?? chosen.datasetId });
    }
  }

  async stop(): Promise<void> {
    await Promise.all(this.processes.map((each) => each.stop()));
  }

  private grow(): JobProcess {
    const added = new JobProcess(this.memoryMb, this.kind, false);
    this.processes.push(added);
    return added;
  }
}
