import { fromPrisma, type Job, PgBoss } from 'pg-boss';
import type { Race } from '@/lib/analysis/race';
import type { Candidate } from '@/lib/analysis/report';
import type { Client, Database } from '@/lib/store/database';
import { LANES, type Placement } from './schedule';

/** Without `candidates`, the job prepares the analysis. */
export interface AnalysisJob {
  datasetId: string;
  analysisId: string;
  candidates?: Candidate[];
  race?: Race;
}

/** The queues of people's own work. `corpus` is for building the shipped results. */
const USERS_QUEUES = [...LANES, 'own-corpus'] as const;
const QUEUES = [...USERS_QUEUES, 'corpus'] as const;
export type QueueName = (typeof QUEUES)[number];

type Placed = Omit<Placement, 'lane'> & { lane: (typeof USERS_QUEUES)[number] };

const QUEUE_OPTIONS = {
  // The least that pg-boss allows. A dead worker's job is given to another after this long.
  heartbeatSeconds: 10,
  // A job is tried again only after a crash or an outage: its own failures are stored as its outcome.
  retryLimit: 10_000,
  retryDelay: 1,
  // Time limits are the analysis's own.
  expireInSeconds: 2 * 86_400,
  // By default a waiting job is dropped after two weeks, and an app may stay closed for longer.
  retentionSeconds: 10 * 365 * 86_400,
  deleteAfterSeconds: 3600,
};
/** Workers are woken when a job is sent, so polling only finds retries. */
const POLL_SECONDS = 2;

export class Queue {
  private readonly workers: { queue: QueueName; id: string }[] = [];

  private constructor(readonly boss: PgBoss) {}

  static async open({ url, pool }: Database, onError: (error: unknown) => void): Promise<Queue> {
    const boss = new PgBoss({
      schedule: false,
      superviseIntervalSeconds: url ? 2 : 10,
      monitorIntervalSeconds: url ? 2 : 10,
      maintenanceIntervalSeconds: 600,
      ...(url
        ? { connectionString: url, max: 4, useListenNotify: true }
        : {
            backend: 'pglite',
            db: { executeSql: (text: string, values?: unknown[]) => pool.query(text, values) },
          }),
    });
    boss.on('error', onError);
    await boss.start();
    for (const name of QUEUES) await boss.createQueue(name, { ...QUEUE_OPTIONS, notify: Boolean(url) });
    // Nobody else uses the embedded database, so a job that is active now was cut short.
    if (!url) await pool.query(`update pgboss.job set state = 'retry' where state = 'active'`);
    return new Queue(boss);
  }

  /** The jobs commit or roll back with the transaction. Call `wake` once it has committed. */
  async send(tx: Client, jobs: (Placed & { data: object })[]): Promise<void> {
    for (const lane of USERS_QUEUES) {
      const inserts = jobs
        .filter((job) => job.lane === lane)
        .map(({ data, priority }) => ({ data, priority }));
      if (inserts.length > 0) await this.boss.insert(lane, inserts, { db: fromPrisma(tx) });
    }
  }

  /** The embedded database has no NOTIFY to wake the workers with. */
  wake(jobs: Placed[]): void {
    for (const { queue, id } of this.workers) {
      if (jobs.some(({ lane }) => lane === queue)) this.boss.notifyWorker(id);
    }
  }

  /** Waiting jobs never start, and running ones are aborted at their next heartbeat, on whichever machine. */
  async cancel(
    tx: Client,
    data: Partial<Record<'datasetId' | 'analysisId' | 'entryId', string>>,
  ): Promise<void> {
    const db = fromPrisma(tx);
    for (const lane of USERS_QUEUES) {
      const jobs = await this.boss.findJobs(lane, { data, db });
      const ids = jobs
        .filter(({ state }) => ['created', 'retry', 'active'].includes(state))
        .map(({ id }) => id);
      if (ids.length > 0) await this.boss.cancel(lane, ids, { db });
    }
  }

  async work<Data>(
    queue: QueueName,
    workers: number,
    handle: (job: Job<Data>) => Promise<unknown>,
  ): Promise<void> {
    const options = {
      pollingIntervalSeconds: POLL_SECONDS,
      notifyPollingIntervalSeconds: POLL_SECONDS,
      heartbeatRefreshSeconds: 1,
    };
    for (let i = 0; i < workers; i++) {
      const id: string = await this.boss.work<Data>(queue, options, ([job]) => {
        // Without this a worker takes one job a poll, however many are waiting.
        this.boss.notifyWorker(id);
        return handle(job);
      });
      this.workers.push({ queue, id });
    }
  }

  /** Running jobs go back to the queue at once: finishing them could take minutes. */
  async stop(): Promise<void> {
    await this.boss.stop({ graceful: false });
  }
}
