import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import pg from 'pg';
import { messageOf } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import { ThreadLink, type ThreadRequest } from './link';

/** After a failure to open, queries fail at once for this long, since each attempt takes seconds. */
const REOPEN_DELAY_MS = 3000;

/** The database's thread, started again on demand whenever it has ended. */
class DatabaseThread {
  private current?: Promise<Worker>;
  private ended: Promise<unknown> = Promise.resolve();

  constructor(private readonly folder: string) {}

  readonly open = (): Promise<Worker> => (this.current ??= this.start());

  private async start(): Promise<Worker> {
    await this.ended;
    const thread = new Worker(join(packageRoot(), 'dist/database-thread.js'), { workerData: this.folder });
    this.ended = new Promise((resolve) => thread.on('error', () => {}).once('exit', resolve));
    try {
      const stopped = this.ended.then(() => Promise.reject(new Error('it stopped')));
      await Promise.race([once(thread, 'message'), stopped]);
    } catch (cause) {
      setTimeout(() => (this.current = undefined), REOPEN_DELAY_MS).unref();
      throw new Error(
        `The embedded database could not be opened (${messageOf(cause)}). Its disk may be full, or its files damaged.`,
      );
    }
    return thread.once('exit', () => (this.current = undefined));
  }

  async kill(): Promise<void> {
    await (await this.current)?.terminate();
  }

  async close(): Promise<void> {
    const thread = await this.current?.catch(() => undefined);
    thread?.postMessage({ kind: 'close' } satisfies ThreadRequest);
    await this.ended;
  }
}

/** PGlite is one session, so the pool has one connection: with more, transactions would interleave. */
export function openEmbeddedPool(folder: string): { pool: pg.Pool; close(): Promise<void> } {
  const thread = new DatabaseThread(folder);
  const pool = new pg.Pool({
    stream: () => new ThreadLink(thread.open),
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });
  pool.on('connect', (client) => {
    const { connection } = client as unknown as pg.Client;
    // After a PANIC (a full disk under the log) PGlite shows rows that were never committed, then hangs.
    connection.on('errorMessage', (error: pg.DatabaseError) => {
      if (error.severity !== 'PANIC') return;
      connection.stream.destroy();
      void thread.kill();
    });
  });
  return { pool, close: () => thread.close() };
}
