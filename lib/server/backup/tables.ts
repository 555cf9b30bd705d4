// The tables are found from the migrations and the database, so a new one is backed up without being listed.
import type pg from 'pg';
import { shippedMigrations } from '@/lib/store/migrate';

/** With these, whoever reads a backup could act as its users, and a restore would undo sign-outs. */
export const LEFT_OUT = ['sessions', 'verifications', 'rate_limits'];

/** What any start fills, and is nobody's own. A restore replaces these, and refuses if another table has rows. */
export const REPLACEABLE = ['corpus_datasets', 'corpus_results', 'settings', ...LEFT_OUT];

export interface Table {
  name: string;
  /** Quoted where SQL needs that. */
  sqlName: string;
  /** Its rows may be large. */
  holdsBytes: boolean;
  /** The columns that a sequence numbers. */
  serials: string[];
  refersTo: string[];
}

const TABLES = `
  select relname as name, quote_ident(relname) as "sqlName",
    exists (select from pg_attribute where attrelid = own.oid and atttypid = 'bytea'::regtype) as "holdsBytes",
    array(select attname::text from pg_attribute where attrelid = own.oid and attnum > 0 and not attisdropped
      and pg_get_serial_sequence(own.oid::regclass::text, attname) is not null) as serials,
    array(select other.relname::text from pg_constraint join pg_class other on other.oid = confrelid
      where conrelid = own.oid and confrelid <> own.oid) as "refersTo"
  from pg_class own
  where relkind = 'r' and relnamespace = current_schema()::regnamespace and relname = any($1)
  order by relname`;

/** The database may hold other programs' tables too. Ours are those that a migration makes or renames. */
function namesIn(migrations: string[]): string[] {
  const made = migrations.join().matchAll(/(?:create table(?: if not exists)?|rename to) "?(\w+)/gi);
  return [...made].map(([, name]) => name);
}

/** Each comes after those that it refers to. */
export async function tablesOf(client: pg.PoolClient): Promise<Table[]> {
  const { rows } = await client.query<Table>(TABLES, [namesIn(shippedMigrations().map(({ sql }) => sql))]);
  const ordered = new Set<Table>();
  const add = (table: Table) => {
    rows.filter(({ name }) => table.refersTo.includes(name)).forEach(add);
    ordered.add(table);
  };
  rows.forEach(add);
  return [...ordered];
}
