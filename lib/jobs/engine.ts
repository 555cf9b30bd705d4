import type { StoredFile } from '@/lib/store/datasets';
import type { LocalFile } from './process/tables';
import { type JobProcess, ProcessLost, ProcessPool } from './processes';
import { isSmall } from './schedule';
import type { Scratch } from './scratch';

/** Processes beyond those that the queue can occupy, so that a preview or an explanation never waits for a job. */
const SPARE_PROCESSES = 2;
/** Each takes about 100 MB, so no more than this many are kept ready. */
const MAX_WARM = 4;

/** Runs engine work in job processes. Small tables have their own, so large jobs never hold them up. */
export class Engine {
  readonly small: ProcessPool;
  readonly large: ProcessPool;
  readonly warm: JobProcess[];

  constructor(
    readonly scratch: Scratch,
    { jobs, jobMemory: memoryMb }: { jobs: number; jobMemory: number },
  ) {
    const warm = Math.min(Math.max(jobs, 1), MAX_WARM);
    this.small = new ProcessPool('small', { size: jobs + SPARE_PROCESSES, warm, memoryMb });
    // The large and the slow queue, and corpus builds.
    this.large = new ProcessPool('large', {
      size: 3 * jobs + SPARE_PROCESSES,
      warm: 0,
      memoryMb,
    });
    this.warm = this.small.processes.slice(0, warm);
  }

  poolFor({ bytes }: { bytes: number }): ProcessPool {
    return isSmall(bytes) ? this.small : this.large;
  }

  /**
   * Does some work on a stored file. If its process dies it is done once more, since the first process may
   * have been killed from outside or been full of other tables.
   */
  withFile<Output>(
    file: StoredFile,
    work: (process: JobProcess, local: LocalFile) => Promise<Output>,
    pool = this.poolFor(file),
  ): Promise<Output> {
    return this.scratch.withCopy(file, (path) =>
      pool.use(file.datasetId, (process) => {
        const attempt = () => work(process, { path, fileName: file.fileName, bytes: file.bytes });
        return attempt().catch((error) => (error instanceof ProcessLost ? attempt() : Promise.reject(error)));
      }),
    );
  }

  async stop(): Promise<void> {
    await Promise.all([this.small.stop(), this.large.stop()]);
  }
}
