import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type pg from 'pg';
import { InputError, messageOf } from '@/lib/core/errors';
import { Queue } from '@/lib/jobs/queue';
import type { Database } from '@/lib/store/database';
import { type Migration, shippedMigrations } from '@/lib/store/migrate';
import { inTransaction } from '@/lib/store/transaction';
import { type Contents, contentsOf, hasTable, headerSchema, JOBS, TABLES } from './format';

function unusable(file: string, reason: string): InputError {
  return new InputError(
    'bad-backup',
    `${file} is not a whole WhichFit backup (${reason}). Nothing was restored.`,
  );
}

/** `readline` would read a thousand lines ahead, and some versions also break them at U+2028. */
async function* linesOf(file: string): AsyncGenerator<string> {
  const text = pipeline(createReadStream(file), createGunzip({ chunkSize: 1 << 20 }), () => {}).setEncoding(
    'utf8',
  );
  let pending = '';
  try {
    for await (const part of text) {
      const lines: string[] = part.split('\n');
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? '';
      yield* lines;
    }
  } catch (error) {
    throw unusable(file, messageOf(error));
  }
}

/** The migrations that made the tables which the backup holds. */
export async function migrationsOf(file: string): Promise<Migration[]> {
  for await (const line of linesOf(file)) {
    const header = await Promise.resolve(line)
      .then(JSON.parse)
      .then(headerSchema.parse)
      .catch(() => null);
    if (!header) break;
    const known = shippedMigrations().filter(({ name }) => header.migrations.includes(name));
    if (known.length === header.migrations.length) return known;
    throw new InputError(
      'newer-backup',
      `${file} was written by a newer WhichFit (${header.version}). Upgrade to restore it.`,
    );
  }
  throw unusable(file, 'it has no header');
}

/** What is deleted here, the corpus and the settings, belongs to nobody. */
async function makeRoom(client: pg.PoolClient): Promise<void> {
  await client.query('lock table datasets, users in exclusive mode');
  const { datasets, accounts } = await contentsOf(client);
  if (datasets + accounts > 0) {
    throw new InputError(
      'not-empty',
      `There is data here already (datasets: ${datasets}, accounts: ${accounts}), and it has been left alone. ` +
        'Restore into a new folder with --data-dir, or into an empty database.',
    );
  }
  for (const table of [...TABLES.keys()].reverse()) {
    if (await hasTable(client, table)) await client.query(`delete from ${table}`);
  }
}

/** All of it or nothing. Analyses that were unfinished get their jobs back. */
export async function restoreBackup(database: Database, file: string): Promise<Contents> {
  const queue = await Queue.open(database, () => {});
  try {
    return await inTransaction(database.pool, async (client) => {
      await makeRoom(client);
      const db = { executeSql: (text: string, values?: unknown[]) => client.query(text, values) };
      const lines = linesOf(file);
      await lines.next();
      for await (const line of lines) {
        const [table, rows] = line.split('\t');
        if (table === JOBS) {
          for (const { name, ...job } of JSON.parse(rows)) await queue.boss.insert(name, [job], { db });
        } else if (TABLES.has(table)) {
          await client.query(
            `insert into ${table} select * from json_populate_recordset(null::${table}, $1)`,
            [rows],
          );
        } else throw unusable(file, 'it names an unknown table');
      }
      return contentsOf(client);
    });
  } finally {
    await queue.stop();
  }
}
