import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { StoredFile } from '@/lib/store/datasets';
import type { LocalFile } from './process/tables';
import { type JobProcess, ProcessLost, ProcessPool } from './processes';
import { type Lane, laneOf } from './schedule';
import type { Scratch } from './scratch';

/** Each takes about 100 MB, so no more than this many are kept ready. */
const MAX_WARM = 4;
const START_SECONDS = 60;
const SLOW_TO_READ_BYTES = 16 << 20;

/** Runs engine work in job processes. Small tables have their own, so large jobs never hold them up. */
export class Engine {
  readonly small: ProcessPool;
  readonly large: ProcessPool;
  private readonly jobs: number;
  private races = 0;
  private readonly turns = new LRUCache<string, LimitFunction>({
    max: 1000,
    memoMethod: () => pLimit(Math.max(1, this.jobs)),
  });

  constructor(
    readonly scratch: Scratch,
    { jobs, jobMemory }: { jobs: number; jobMemory: number },
  ) {
    this.jobs = jobs;
    this.small = new ProcessPool('small', jobMemory, Math.min(Math.max(jobs, 1), MAX_WARM));
    this.large = new ProcessPool('large', jobMemory, 0);
  }

  poolOf(lane: Lane): ProcessPool {
    return lane === 'small' ? this.small : this.large;
  }

  /**
   * Does some work on a stored file. If its process dies it is done once more, since the first process may
   * have been killed from outside or been full of other tables.
   */
  withFile<Output>(
    file: StoredFile,
    work: (process: JobProcess, local: LocalFile) => Promise<Output>,
    pool = this.poolOf(laneOf(file.bytes)),
  ): Promise<Output> {
    return this.scratch.withCopy(file, (path) =>
      pool.use(file.datasetId, (process) => {
        const attempt = () => work(process, { path, fileName: file.fileName, bytes: file.bytes });
        return attempt().catch((error) => (error instanceof ProcessLost ? attempt() : Promise.reject(error)));
      }),
    );
  }

  /** Whether a second process should read a file while the first does, so that it is ready for the algorithms. */
  hasRoomToReadTwice(bytes: number): boolean {
    return bytes > SLOW_TO_READ_BYTES && this.jobs > 1 && this.large.processes.every(({ busy }) => !busy);
  }

  /** Passes an upload on. Once it proves large, the processes that will read it are started. */
  async *expecting(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const part of body) {
      const wasSmall = bytes <= SLOW_TO_READ_BYTES;
      if (this.hasRoomToReadTwice((bytes += part.length)) && wasSmall) {
        const start = () =>
          this.large.use(undefined, (process) => process.call('ping', undefined, undefined, START_SECONDS));
        void Promise.allSettled([start(), start()]);
      }
      yield part;
    }
  }

  /** For a race and the trials beside it: one more process than there are jobs would only read the table again. */
  inTurn<Output>({ datasetId }: StoredFile, work: () => Promise<Output>): Promise<Output> {
    return this.turns.memo(datasetId)(work);
  }

  /** Races share the cores evenly: `lanes` says how many processes this one may use now. */
  async withShare<Output>(work: (lanes: () => number) => Promise<Output>): Promise<Output> {
    this.races++;
    try {
      return await work(() => Math.max(1, Math.floor(this.jobs / this.races)));
    } finally {
      this.races--;
    }
  }

  async stop(): Promise<void> {
    await Promise.all([this.small.stop(), this.large.stop()]);
  }
}
