// A backup is gzipped text: a header in JSON, then lines of a table's name, a tab and some of its rows in JSON.
// Unlike a dump, it needs no Postgres programs and moves between Postgres versions.
import type pg from 'pg';
import { z } from 'zod';

export const FORMAT = 'whichfit-backup';

export const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.string(),
  migrations: z.array(z.string()),
});

/** Each comes after those that it refers to. The number is its rows on one line. */
export const TABLES = new Map([
  ['users', 500],
  ['credentials', 500],
  ['sessions', 500],
  ['tokens', 500],
  ['verifications', 500],
  ['rate_limits', 500],
  ['datasets', 500],
  ['chunks', 2],
  ['analyses', 5],
  ['results', 1],
  ['corpus_datasets', 50],
  ['corpus_results', 1000],
  ['settings', 500],
]);

/** Stands for the queue's unfinished jobs, in place of a table's name. */
export const JOBS = 'jobs';

export interface Contents {
  datasets: number;
  accounts: number;
}

export async function hasTable(client: pg.PoolClient, name: string): Promise<boolean> {
  return (await client.query('select to_regclass($1) is not null as found', [name])).rows[0].found;
}

export async function contentsOf(client: pg.PoolClient): Promise<Contents> {
  const { rows } = await client.query<Contents>(
    'select (select count(*) from datasets)::int as datasets, (select count(*) from users)::int as accounts',
  );
  return rows[0];
}
