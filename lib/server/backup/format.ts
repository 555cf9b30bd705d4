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

/** Stands for the queue's unfinished jobs, in place of a table's name. */
export const JOBS = 'jobs';

export interface Contents {
  datasets: number;
  accounts: number;
}

export async function contentsOf(client: pg.PoolClient): Promise<Contents> {
  const { rows } = await client.query<Contents>(
    'select (select count(*) from datasets)::int as datasets, (select count(*) from users)::int as accounts',
  );
  return rows[0];
}
