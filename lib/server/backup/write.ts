import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type pg from 'pg';
import { ENGINE_VERSION } from '@/lib/analysis/version';
import type { Database } from '@/lib/store/database';
import { appliedMigrations } from '@/lib/store/migrate';
import { inTransaction } from '@/lib/store/transaction';
import { type Contents, contentsOf, FORMAT, JOBS } from './format';
import { withPartialFile } from './partial-file';
import { LEFT_OUT, tablesOf } from './tables';

const UNFINISHED_JOBS = `(select name, priority, data from pgboss.job
  where state in ('created', 'retry', 'active') and name <> 'corpus' order by created_on)`;

async function* rowLines(client: pg.PoolClient, name: string, source: string, rowsPerLine: number) {
  await client.query(
    `declare backup cursor for select row_to_json(each)::text as json from ${source} as each`,
  );
  for (;;) {
    const { rows } = await client.query<{ json: string }>(`fetch ${rowsPerLine} from backup`);
    if (rows.length === 0) break;
    yield `${name}\t[${rows.map(({ json }) => json).join()}]\n`;
  }
  await client.query('close backup');
}

async function* allLines(client: pg.PoolClient) {
  const migrations = await appliedMigrations(client);
  yield `${JSON.stringify({ format: FORMAT, version: ENGINE_VERSION, migrations })}\n`;
  for (const { name, sqlName, holdsBytes } of await tablesOf(client)) {
    if (!LEFT_OUT.includes(name)) yield* rowLines(client, name, sqlName, holdsBytes ? 1 : 100);
  }
  const { rows } = await client.query(`select to_regclass('pgboss.job') as queue`);
  if (rows[0].queue) yield* rowLines(client, JOBS, UNFINISHED_JOBS, 1);
}

/** Reads one snapshot, so a server may stay in use. The file appears only once it is whole. */
export function writeBackup({ pool }: Database, file: string): Promise<Contents> {
  return inTransaction(pool, async (client) => {
    await client.query('set transaction isolation level repeatable read, read only');
    await withPartialFile(file, async (partial) => {
      const output = createWriteStream(partial, { mode: 0o600, flush: true });
      await pipeline(allLines(client), createGzip({ level: 1 }), output);
    });
    return contentsOf(client);
  });
}
