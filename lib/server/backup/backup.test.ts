// On the embedded database, or on a new database of the server at DATABASE_URL.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { openDatabase } from '@/lib/store/database';
import { migrate, shippedMigrations } from '@/lib/store/migrate';
import { inTransaction } from '@/lib/store/transaction';
import { waitFor } from '@/test/app';
import { temporaryPlace } from '@/test/place';
import { restoreBackup } from './read';
import { LEFT_OUT, tablesOf } from './tables';
import { writeBackup } from './write';

// Stands for a table that a later release adds: it sorts before the one that it refers to, and is numbered.
vi.mock('@/lib/store/migrate', async (original) => {
  const real = await original();
  const sql = `CREATE TABLE "a_notes" (id serial primary key, dataset_id uuid references datasets, body bytea)`;
  return { ...real, shippedMigrations: () => [...real.shippedMigrations(), { name: '9999_notes', sql }] };
});

let place, database, file;
const rowsOf = async (sql) => (await database.pool.query(sql)).rows;

beforeAll(async () => {
  place = await temporaryPlace();
  database = await openDatabase(place);
  file = join(place.dataDir, 'all.backup');
});
afterAll(async () => {
  await database.close();
  await place.remove();
});

test('every table of the schema is backed up, but for those of signing in', async () => {
  const models = readFileSync('prisma/schema.prisma', 'utf8').matchAll(/^model [^]*?@@map\("(\w+)"\)/gm);
  const tables = await inTransaction(database.pool, tablesOf);
  expect(tables.map(({ name }) => name).sort()).toEqual([...models].map(([, name]) => name).sort());
  expect(LEFT_OUT).toEqual(['sessions', 'verifications', 'rate_limits']);
});

test("a new table is restored and never overwritten; sessions and other programs' tables stay out", async () => {
  await migrate(database.pool, shippedMigrations());
  const id = randomUUID();
  await database.pool.query(`
    create table foreign_table as select 'not ours' as text;
    insert into datasets (id, name, file_name, bytes) values ('${id}', 'a', 'a', 0);
    insert into a_notes (dataset_id, body) values ('${id}', '\\x00ff');
    insert into users values ('ann', 'Ann', 'ann@example.org', false, null, now(), now());
    insert into sessions values ('s', 'ann', 'live-session', null, null, now(), now(), now())`);
  const notes = await rowsOf('select * from a_notes');
  await writeBackup(database, file);
  expect(gunzipSync(readFileSync(file)).toString()).not.toMatch(/live-session|not ours/);

  await database.pool.query('update a_notes set dataset_id = null; delete from datasets; delete from users');
  await expect(restoreBackup(database, file)).rejects.toThrow('There is data here already (a_notes)');
  await database.pool.query('truncate a_notes restart identity');
  expect(await restoreBackup(database, file)).toEqual({ datasets: 1, accounts: 1 });
  expect(await rowsOf('select * from a_notes')).toEqual(notes);
  expect(await rowsOf('insert into a_notes default values returning id')).toEqual([{ id: 2 }]);
  expect(await rowsOf('select * from foreign_table')).toHaveLength(1);
});

test('a killed backup leaves no partial file', async () => {
  const script = `import { writeFileSync } from 'node:fs';
    import { withPartialFile } from './lib/server/backup/partial-file.ts';
    await withPartialFile(process.argv[1], (partial) => new Promise(() => writeFileSync(partial, 'rows')))`;
  const args = ['--import', 'tsx', '--input-type', 'module', '--eval', script, join(place.dataDir, 'killed')];
  const writer = spawn(process.execPath, args);
  const left = () => readdirSync(place.dataDir).filter((name) => name.startsWith('killed'));
  await waitFor('the partial file', () => left().length > 0);
  writer.kill('SIGKILL');
  await once(writer, 'close');
  expect(left()).toEqual([]);
});
