import type { Database } from './database';
import { ABANDONED_AFTER_MS, deleteAbandonedUploads } from './files';
import { deleteAbandonedModels } from './models';

const ROUND_MS = 30_000;
/** Without a deletion, only the queue's finished jobs leave dead rows, and they can wait. */
const ROUNDS_BETWEEN_VACUUMS = 20;
const AFTER_DELETION_MS = 1000;

/**
 * Removes what dead processes left of their uploads. On the embedded database it also stands in for
 * autovacuum and the checkpointer, which PGlite does not run.
 */
export class Upkeep {
  private rounds = 0;
  private soon?: NodeJS.Timeout;
  private readonly timer = setInterval(() => this.attempt(() => this.round()), ROUND_MS).unref();

  constructor(
    private readonly database: Database,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** On the embedded database no other process can be uploading, so there is nothing to wait for. */
  async start(): Promise<void> {
    await this.sweep(this.database.url ? ABANDONED_AFTER_MS : 0);
  }

  /** Makes deleted rows' space free for reuse, shortly. */
  afterDeletion(): void {
    clearTimeout(this.soon);
    this.soon = setTimeout(() => this.attempt(() => this.vacuum()), AFTER_DELETION_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
    clearTimeout(this.soon);
  }

  async vacuum(): Promise<void> {
    if (this.database.url) return;
    const { rows } = await this.database.pool.query<{ name: string }>(
      `select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname in ('public', 'pgboss')`,
    );
    // A table at a time, so that requests get their turn in between.
    for (const { name } of rows) await this.database.pool.query(`vacuum (analyze) ${name}`);
    await this.database.pool.query('checkpoint');
  }

  private async sweep(silentMs: number): Promise<void> {
    const { prisma } = this.database;
    const ago = (times: number) => new Date(Date.now() - times * silentMs);
    // A model that is being stored gives no sign of life, so it is allowed far longer.
    const deleted =
      (await deleteAbandonedUploads(prisma, ago(1))) + (await deleteAbandonedModels(prisma, ago(60)));
    if (deleted > 0) this.afterDeletion();
  }

  private async round(): Promise<void> {
    await this.sweep(ABANDONED_AFTER_MS);
    if (++this.rounds % ROUNDS_BETWEEN_VACUUMS === 0) await this.vacuum();
    else if (!this.database.url) await this.database.pool.query('checkpoint');
  }

  private attempt(work: () => Promise<void>): void {
    work().catch(this.onError);
  }
}
