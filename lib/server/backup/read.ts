import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type pg from 'pg';
import { InputError, messageOf } from '@/lib/core/errors';
import { Queue } from '@/lib/jobs/queue';
import type { Database } from '@/lib/store/database';
import { type Migration, shippedMigrations } from '@/lib/store/migrate';
import { inTransaction } from '@/lib/store/transaction';
import { type Contents, contentsOf, headerSchema, JOBS } from './format';
import { LEFT_OUT, REPLACEABLE, type Table, tablesOf } from './tables';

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

async function makeRoom(client: pg.PoolClient, tables: Table[]): Promise<void> {
  await client.query(`lock table ${tables.map(({ sqlName }) => sqlName).join()} in exclusive mode`);
  for (const { name, sqlName } of tables) {
    if (REPLACEABLE.includes(name) || !(await client.query(`select from ${sqlName} limit 1`)).rowCount)
      continue;
    throw new InputError(
      'not-empty',
      `There is data here already (${name}), and it has been left alone. ` +
        'Restore into a new folder with --data-dir, or into an empty database.',
    );
  }
  for (const { sqlName } of tables.toReversed()) await client.query(`delete from ${sqlName}`);
}

/** Rows come with their own serial numbers, so new ones must begin after those. */
async function advanceSequences(client: pg.PoolClient, { sqlName, serials }: Table): Promise<void> {
  for (const column of serials) {
    await client.query(
      `select setval(pg_get_serial_sequence($1, $2), max(${client.escapeIdentifier(column)})) from ${sqlName}`,
      [sqlName, column],
    );
  }
}

/** All of it or nothing. Analyses that were unfinished get their jobs back. */
export async function restoreBackup(database: Database, file: string): Promise<Contents> {
  const queue = await Queue.open(database, () => {});
  try {
    return await inTransaction(database.pool, async (client) => {
      const tables = await tablesOf(client);
      await makeRoom(client, tables);
      const db = { executeSql: (text: string, values?: unknown[]) => client.query(text, values) };
      const lines = linesOf(file);
      await lines.next();
      for await (const line of lines) {
        const [source, rows] = line.split('\t');
        const table = tables.find(({ name }) => name === source)?.sqlName;
        if (source === JOBS) {
          for (const { name, ...job } of JSON.parse(rows)) await queue.boss.insert(name, [job], { db });
        } else if (!table) {
          throw unusable(file, 'it names an unknown table');
        } else if (!LEFT_OUT.includes(source)) {
          await client.query(
            `insert into ${table} select * from json_populate_recordset(null::${table}, $1)`,
            [rows],
          );
        }
      }
      for (const table of tables) await advanceSequences(client, table);
      return contentsOf(client);
    });
  } finally {
    await queue.stop();
  }
}
