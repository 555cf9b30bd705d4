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
      if (kind === 'InputError') throw new InputError(code, message);
      if (thrown instanceof Error) throw new ProcessLost(this.memoryMb);
      throw Object.assign(new Error(message), { name: 'TaskFailed', code, stack });
    }
  }

  stop(): Promise<void> {
    return this.child.destroy();
  }
}

/** Lends out job processes, preferring one that already holds the table, then the one used most recently. */
export class ProcessPool {
  readonly processes: JobProcess[];
  private readonly waiting: (() => void)[] = [];

  constructor(kind: Kind, { size, warm, memoryMb }: { size: number; warm: number; memoryMb: number }) {
    this.processes = Array.from({ length: size }, (_, index) => new JobProcess(memoryMb, kind, index < warm));
  }

  get backlog(): number {
    return this.waiting.length;
  }

  async use<Output>(
    datasetId: string | undefined,
    work: (process: JobProcess) => Promise<Output>,
  ): Promise<Output> {
    let chosen = this.choose(datasetId);
    while (!chosen) {
      await new Promise<void>((resolve) => this.waiting.push(resolve));
      chosen = this.choose(datasetId);
    }
    chosen.busy = true;
    try {
      return await work(chosen);
    } finally {
      Object.assign(chosen, { busy: false, usedAt: Date.now(), datasetId: datasetId ?? chosen.datasetId });
      this.waiting.shift()?.();
    }
  }

  private choose(datasetId?: string): JobProcess | undefined {
    const idle = this.processes.filter(({ busy }) => !busy).sort((a, b) => b.usedAt - a.usedAt);
    return idle.find((candidate) => candidate.datasetId === datasetId) ?? idle[0];
  }

  async stop(): Promise<void> {
    await Promise.all(this.processes.map((each) => each.stop()));
  }
}
