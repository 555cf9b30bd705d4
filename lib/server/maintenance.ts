// The commands that work on stored data without serving it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@/lib/core/errors';
import type { Database } from '@/lib/store/database';
import { migrate, type Migration } from '@/lib/store/migrate';
import { Administration } from './accounts/administration';
import { createAuth } from './accounts/auth';
import type { Contents } from './backup/format';
import { migrationsOf, restoreBackup } from './backup/read';
import { writeBackup } from './backup/write';
import { openConfiguredDatabase } from './runtime';
import { readSettings, type SettingOptions, type Settings } from './settings';

async function withDatabase<T>(
  settings: Settings,
  work: (database: Database) => Promise<T>,
  migrations?: Migration[],
): Promise<T> {
  const database = await openConfiguredDatabase(settings, migrations);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

export function administer<T>(
  options: SettingOptions,
  act: (accounts: Administration) => Promise<T>,
): Promise<T> {
  const settings = readSettings(options);
  return withDatabase(settings, async (database) =>
    act(new Administration(await createAuth(database, settings), database)),
  );
}

export function backUp(file: string, options: SettingOptions): Promise<Contents> {
  const settings = readSettings(options);
  if (existsSync(file)) throw new InputError('file-exists', `${file} exists already. Choose another name.`);
  // A mistyped folder would otherwise give an empty backup.
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, 'database')))
    throw new InputError('no-data', `${settings.dataDir} holds no data. Name the folder with --data-dir.`);
  return withDatabase(settings, (database) => writeBackup(database, file));
}

/** The rows go into tables as they were at the backup, and are then migrated. */
export async function restore(file: string, options: SettingOptions): Promise<Contents> {
  const migrations = await migrationsOf(file);
  const restoreInto = async (database: Database) => {
    const contents = await restoreBackup(database, file);
    await migrate(database.pool);
    return contents;
  };
  return withDatabase(readSettings(options), restoreInto, migrations).catch((error) => {
    if (error.code !== 'newer-data') throw error;
    throw new InputError(
      'newer-data',
      "A later release than the backup's has used this data folder or database. Restore into a new one.",
    );
  });
}
