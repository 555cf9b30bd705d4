import { InputError } from '@/lib/core/errors';
import type { BuildOptions } from '@/lib/corpus/build';
import { runCorpusTaskOnQueue } from '@/lib/jobs/corpus-jobs';
import { Queue } from '@/lib/jobs/queue';
import { Cleanup, openConfiguredDatabase } from './runtime';
import { readSettings } from './settings';

/** Enough to keep many workers busy, and few enough that a stopped build leaves little behind. */
const TASKS_IN_QUEUE = 32;

/** Runs a corpus build whose tasks go to the workers at DATABASE_URL. */
export async function withCorpusQueue<Output>(
  build: (runner: Pick<BuildOptions, 'lanes' | 'runTask'>) => Promise<Output>,
): Promise<Output> {
  const settings = readSettings({});
  if (!settings.databaseUrl) {
    throw new InputError(
      'bad-setting',
      '--queue needs DATABASE_URL, and a running "whichfit worker" that uses it.',
    );
  }
  const cleanup = new Cleanup();
  try {
    const database = await openConfiguredDatabase(settings);
    cleanup.add(() => database.close());
    const queue = await Queue.open(database, () => {});
    cleanup.add(() => queue.stop());
    return await build({ lanes: TASKS_IN_QUEUE, runTask: (task) => runCorpusTaskOnQueue(queue, task) });
  } finally {
    await cleanup.run();
  }
}
