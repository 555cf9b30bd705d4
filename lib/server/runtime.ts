import { InputError, messageOf } from '@/lib/core/errors';
import { Changes } from '@/lib/jobs/changes';
import type { JobContext } from '@/lib/jobs/context';
import { Engine } from '@/lib/jobs/engine';
import { Queue } from '@/lib/jobs/queue';
import { Scratch } from '@/lib/jobs/scratch';
import { type Database, openDatabase } from '@/lib/store/database';
import { readFile } from '@/lib/store/files';
import type { Migration } from '@/lib/store/migrate';
import { Upkeep } from '@/lib/store/upkeep';
import { createLog } from './log';
import type { Settings } from './settings';

/** What a web process and a worker have in common. */
export interface Runtime extends JobContext {
  settings: Settings;
  upkeep: Upkeep;
}

/** Collects what must be undone at the end, so that a start that fails half-way is undone too. */
export class Cleanup {
  private readonly steps: (() => unknown)[] = [];

  add(step: () => unknown): void {
    this.steps.push(step);
  }

  /** Last first, and every one even if another fails. */
  async run(): Promise<void> {
    for (const step of this.steps.splice(0).reverse()) {
      await Promise.resolve()
        .then(step)
        .catch(() => {});
    }
  }
}

/** Like `openDatabase`, with a failure put in words for whoever started the command. */
export function openConfiguredDatabase(settings: Settings, migrations?: Migration[]): Promise<Database> {
  return openDatabase(settings, migrations).catch((error) => {
    if (error instanceof InputError) throw error;
    const place = settings.databaseUrl
      ? 'the database at DATABASE_URL'
      : `the data folder ${settings.dataDir}`;
    throw new InputError('database-unavailable', `Cannot use ${place}: ${messageOf(error) || error.code}`);
  });
}

export async function openRuntime(settings: Settings, cleanup: Cleanup): Promise<Runtime> {
  const log = createLog(settings.logLevel);
  const database = await openConfiguredDatabase(settings);
  cleanup.add(() => database.close());

  const scratch = await Scratch.open(settings.dataDir, !database.url, (file) =>
    readFile(database.prisma, file),
  );
  cleanup.add(() => scratch.close());
  const engine = new Engine(scratch, settings);
  cleanup.add(() => engine.stop());

  // In an outage every worker's every poll fails.
  let loggedAt = 0;
  const logBackgroundError = (err: unknown) => {
    if (Date.now() - loggedAt < 5000) return;
    loggedAt = Date.now();
    log.error({ err }, 'a background query failed');
  };
  const queue = await Queue.open(database, logBackgroundError);
  cleanup.add(() => queue.stop());
  const upkeep = new Upkeep(database, logBackgroundError);
  cleanup.add(() => upkeep.stop());
  await upkeep.start();

  return { settings, log, database, queue, engine, upkeep, changes: new Changes(database) };
}
