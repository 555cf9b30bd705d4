import { EventEmitter } from 'node:events';
import type { Database } from '@/lib/store/database';
import type { Queue } from './queue';

const CHANNEL = 'whichfit_changes';

/** Tells every web process that a dataset's report has changed. Listeners poll as well, so a loss is only a delay. */
export class Changes {
  private readonly emitter = new EventEmitter().setMaxListeners(0);
  private listening?: { close(): Promise<void> };

  constructor(private readonly database: Database) {}

  async listenToOtherProcesses(queue: Queue): Promise<void> {
    if (!this.database.url) return;
    const hear = (datasetId: string) => void this.emitter.emit(datasetId);
    this.listening = await queue.boss.getDb().listen?.(CHANNEL, hear, () => {});
  }

  announce(datasetId: string): void {
    if (this.database.url)
      this.database.pool.query('select pg_notify($1, $2)', [CHANNEL, datasetId]).catch(() => {});
    else this.emitter.emit(datasetId);
  }

  /** Returns the way to stop listening. */
  subscribe(datasetId: string, listener: () => void): () => void {
    this.emitter.on(datasetId, listener);
    return () => this.emitter.off(datasetId, listener);
  }

  async stop(): Promise<void> {
    await this.listening?.close();
  }
}
