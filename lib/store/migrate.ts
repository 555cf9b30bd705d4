import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type pg from 'pg';
import { InputError } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import { inTransaction } from './transaction';

export interface Migration {
  name: string;
  sql: string;
}

/** Prisma's own table, so that its tools can read the history. */
const HISTORY = `create table if not exists _prisma_migrations (
  id varchar(36) primary key, checksum varchar(64) not null, finished_at timestamptz,
  migration_name varchar(255) not null, logs text, rolled_back_at timestamptz,
  started_at timestamptz not null default now(), applied_steps_count integer not null default 0)`;

export function shippedMigrations(): Migration[] {
  const folder = join(packageRoot(), 'prisma/migrations');
  return readdirSync(folder)
    .filter((name) => /^\d+_/.test(name))
    .sort()
    .map((name) => ({ name, sql: readFileSync(join(folder, name, 'migration.sql'), 'utf8') }));
}

export async function appliedMigrations(client: pg.PoolClient): Promise<string[]> {
  const { rows } = await client.query('select migration_name as name from _prisma_migrations order by 1');
  return rows.map(({ name }) => name);
}

/** Applies the new migrations in one transaction. Prisma's command would need an engine from the internet. */
export function migrate(pool: pg.Pool, migrations = shippedMigrations()): Promise<void> {
  return inTransaction(pool, async (client) => {
    await client.query(`select pg_advisory_xact_lock(hashtext('whichfit migrations')); ${HISTORY}`);
    const applied = await appliedMigrations(client);
    const unknown = applied.find((name) => !migrations.some((migration) => migration.name === name));
    if (unknown) {
      throw new InputError(
        'newer-data',
        `The database has the migration ${unknown}, from a newer WhichFit or another program, and has been ` +
          'left untouched. Upgrade, or use another database.',
      );
    }
    for (const { name, sql } of migrations.filter(({ name }) => !applied.includes(name))) {
      await client.query(sql);
      await client.query(
        `insert into _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         values ($1, $2, $3, now(), 1)`,
        [randomUUID(), createHash('sha256').update(sql).digest('hex'), name],
      );
    }
  });
}
