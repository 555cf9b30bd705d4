import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { timeLimitOf } from '@/lib/analysis/defaults';
import type { AnalysisOptions } from '@/lib/analysis/options';
import { InputError } from '@/lib/core/errors';
import { LATE_FLAGS } from '@/lib/core/optimiser';
import { packageRoot } from '@/lib/core/package-root';
import type * as tasks from './process/tasks';

type Tasks = typeof tasks;

/** An idle process that is not kept warm exits after this long, and its tables go with it. */
const IDLE_MS = 3 * 60_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** On busy cores, pages go before small jobs, and small jobs before large ones. */
const KINDS = {
  small: { niceness: 5, flags: LATE_FLAGS, env: {} },
  large: {
    niceness: 12,
    // A fold's arrays are garbage when it ends. Incremental marking gets no turn during a computation, and
    // glibc keeps freed blocks of up to 32 MB: together they cost a million-row job 300 MB.
    flags: ['--no-incremental-marking', '--expose-gc'],
    env: { MALLOC_MMAP_THRESHOLD_: String(2 ** 20) },
  },
};
type Kind = keyof typeof KINDS;

/** A heap that starts small is collected whole twice in each small analysis, and optimised code goes with it. */
const ROOMY_HEAP = ['--no-incremental-marking', '--initial-old-space-size=96', '--min-semi-space-size=8'];
const ROOMY_FROM_MB = 1024;

/** The process died under a task. Tinypool does not say why; short of a kill, it is memory. */
export class ProcessLost extends Error {
  override readonly name = 'ProcessLost';

  constructor(memoryMb: number) {
    super(
      `The job ran out of memory, or its process was killed. One job may use ${memoryMb} MB: ` +
        'use fewer rows or columns, or start WhichFit with a larger --job-memory.',
    );
  }
}

export class TimedOut extends Error {
  override readonly name = 'TimedOut';
}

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

/** Errors cross the process boundary as plain objects. */
function errorOfTask(thrown: unknown): Error {
  const { name, code = '', message = String(thrown), stack } = thrown as NodeJS.ErrnoException;
  if (name === 'InputError') return new InputError(code, message, (thrown as InputError).options);
  return Object.assign(new Error(message), { name: 'TaskFailed', code, stack });
}

/** The limit of a call that has no shorter one. A short `timeLimit` is meant for the algorithms alone. */
function patienceFor(input: unknown): number {
  const { options = {} } = input as { options?: AnalysisOptions };
  return Math.max(timeLimitOf(options), timeLimitOf({ allRows: options.allRows }));
}

/** One child process, started when first needed and again after it has ended. */
export class JobProcess {
  busy = false;
  usedAt = 0;
  /** The dataset that it last worked on, which it still holds parsed. */
  datasetId?: string;
  private child?: Tinypool;

  constructor(
    private readonly memoryMb: number,
    private readonly kind: Kind,
    private readonly keepWarm: boolean,
  ) {}

  /** Every call ends: with the process, at the signal, or after `seconds`. Only a kill can stop a computation. */
  call<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    signal?: AbortSignal,
    seconds = patienceFor(input),
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return withinLimit(seconds, async (limit) => {
      signal?.throwIfAborted();
      const child = (this.child ??= this.start());
      const end = () => void this.end(child);
      for (const each of [signal, limit]) each?.addEventListener('abort', end);
      try {
        return await child.run(input, { name });
      } catch (thrown) {
        for (const each of [signal, limit]) each?.throwIfAborted();
        if (!(thrown instanceof Error)) throw errorOfTask(thrown);
        end();
        throw new ProcessLost(this.memoryMb);
      } finally {
        signal?.removeEventListener('abort', end);
      }
    });
  }

  async stop(): Promise<void> {
    if (this.child) await this.end(this.child);
  }

  private start(): Tinypool {
    const { niceness, flags, env } = KINDS[this.kind];
    const heap = this.kind === 'small' && this.memoryMb >= ROOMY_FROM_MB ? ROOMY_HEAP : [];
    const child = new Tinypool({
      filename: pathToFileURL(join(packageRoot(), 'dist/job-process.js')).href,
      runtime: 'child_process',
      serialization: 'advanced',
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: this.keepWarm ? LONGEST_TIMER_MS : IDLE_MS,
      argv: [String(this.memoryMb), String(process.pid), String(niceness)],
      execArgv: [`--max-old-space-size=${this.memoryMb}`, ...heap, ...flags],
      env: { ...process.env, DATABASE_URL: '', ...env },
      name: 'load',
    });
    // This is all that is heard of a process that dies as it starts. Its task would stay in Tinypool's queue for good.
    return child.on('error', () => void this.end(child));
  }

  /** Kills the process and rejects its task, begun or not. */
  private async end(child: Tinypool): Promise<void> {
    if (this.child !== child) return;
    this.child = undefined;
    await child.destroy().catch(() => {});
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
