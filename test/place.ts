import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import type { Place } from './app';

async function runSql(connectionString: string, sql: string) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** A new data folder and, given a server, a new database on it, so that tests never touch real data. */
export async function temporaryPlace(
  serverUrl = process.env.DATABASE_URL,
): Promise<Place & { remove(): Promise<void> }> {
  const dataDir = await mkdtemp(join(tmpdir(), 'whichfit-test-'));
  const removeFolder = () => rm(dataDir, { recursive: true, force: true });
  if (!serverUrl) return { dataDir, remove: removeFolder };
  const name = `whichfit_test_${randomBytes(6).toString('hex')}`;
  await runSql(serverUrl, `create database ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return {
    dataDir,
    databaseUrl: url.href,
    remove: () => runSql(serverUrl, `drop database ${name} with (force)`).then(removeFolder),
  };
}
