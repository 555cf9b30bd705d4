// Work that a request waits for. It skips the queue and takes turns here instead, small tables apart from large.
import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import pLimit, { type LimitFunction } from 'p-limit';
import type { LocalFile, TableInput } from '@/lib/jobs/process/tables';
import type { JobProcess, ProcessPool } from '@/lib/jobs/processes';
import { laneOf } from '@/lib/jobs/schedule';
import { saveTo } from '@/lib/jobs/scratch';
import type { StoredAnalysis } from '@/lib/store/analyses';
import { Refusal } from '../refusal';
import type { Runtime } from '../runtime';
import type { Upload } from './datasets';

/** Each may hold a table, so this bounds the memory that requests can take. */
const AT_ONCE = 2;
const MOST_WAITING = 100;
/** Each piece of a download passes through several streams, so large ones cost far less. */
const PIECE_BYTES = 1 << 20;

export class Errands {
  private readonly limits = new Map<ProcessPool, LimitFunction>();

  constructor(private readonly engine: Runtime['engine']) {}

  private take<Output>(pool: ProcessPool, work: () => Promise<Output>): Promise<Output> {
    const limit = this.limits.get(pool) ?? pLimit(AT_ONCE);
    this.limits.set(pool, limit);
    if (limit.pendingCount < MOST_WAITING) return limit(work);
    return Promise.reject(new Refusal(429, 'busy', 'WhichFit is busy. Try again in a moment.'));
  }

  /** It goes where a job of its size would. */
  onTable<Output>(
    { file, options }: Pick<StoredAnalysis, 'file' | 'options'>,
    { seconds = 0, moreBytes = 0 },
    work: (process: JobProcess, input: TableInput) => Promise<Output>,
  ): Promise<Output> {
    const pool = this.engine.poolOf(laneOf(file.bytes + moreBytes, seconds));
    return this.take(pool, () =>
      this.engine.withFile(file, (process, local) => work(process, { file: local, options }), pool),
    );
  }

  /** For work on files of this size that needs no table. */
  onFiles<Output>(bytes: number, work: (process: JobProcess) => Promise<Output>): Promise<Output> {
    const pool = this.engine.poolOf(laneOf(bytes));
    return this.take(pool, () => pool.use(undefined, work));
  }

  withUpload<Output>({ name, body }: Upload, work: (file: LocalFile) => Promise<Output>): Promise<Output> {
    return this.engine.scratch.withPath(async (path) =>
      work({ path, fileName: name, bytes: await saveTo(path, body) }),
    );
  }

  /** A download is written whole before any is sent, so a bad row far down is an error and not a short file. */
  written<Output>(write: (path: string) => Promise<Output>): Promise<{ stream: Readable; output: Output }> {
    return this.engine.scratch.withPath(async (path) => {
      const output = await write(path);
      // An open file can be read to its end after its name is gone.
      return { output, stream: (await open(path)).createReadStream({ highWaterMark: PIECE_BYTES }) };
    });
  }
}

/** Those who ask for one thing while it is being made share the making. */
export class Shared<Output> {
  private readonly pending = new Map<string, { made: Promise<Output>; askers: AbortSignal[] }>();

  /** `make` is given a check that throws once all who asked have left. */
  get(
    name: string,
    signal: AbortSignal,
    make: (stopIfUnwanted: () => void) => Promise<Output>,
  ): Promise<Output> {
    const pending = this.pending.get(name);
    pending?.askers.push(signal);
    if (pending) return pending.made;
    const askers = [signal];
    const made = make(() => {
      if (askers.every(({ aborted }) => aborted)) signal.throwIfAborted();
    }).finally(() => this.pending.delete(name));
    this.pending.set(name, { made, askers });
    return made;
  }
}
