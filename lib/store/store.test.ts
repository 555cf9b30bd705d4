// Runs on the embedded database, or on a new database of the server at DATABASE_URL.
import { randomBytes, randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadShippedCorpus } from '@/lib/corpus/shipped';
import { temporaryPlace } from '@/test/place';
import {
  cancelAnalysis,
  createAnalysis,
  failAnalysis,
  findAnalysis,
  finishPreparing,
  beginPreparing,
  readProfiles,
} from './analyses';
import { readCorpus, syncCorpus } from './corpus';
import { openDatabase } from './database';
import { deleteDataset, findFile, renameDataset } from './datasets';
import { POSTGRES_MAJOR } from './embedded/data-folder';
import { deleteAbandonedUploads, readFile, storeFile } from './files';
import { migrate, shippedMigrations } from './migrate';
import { outageOf } from './outage';
import { outlineDatasets, readAnalysis, readDoneResults } from './reports';
import { beginResult, findResult, saveExplanation, saveOutcome, takeWaitingResults } from './results';

let place, database, db;
beforeAll(async () => {
  place = await temporaryPlace();
  database = await openDatabase(place);
  db = database.prisma;
});
afterAll(async () => {
  await database.close();
  await place.remove();
});

const [ONE, TWO] = ['one', 'two'].map((algorithm) => ({ algorithm, tuned: false }));
const store = (body, id = randomUUID()) =>
  storeFile(database, { id, ownerId: null, name: 'a.csv', body }, async () => {});
const runOf = (candidate, score) => ({
  result: { ...candidate, status: 'done', score, blocks: [] },
  diagnostics: {},
  outOfFold: { rows: Int32Array.of(0), labels: Int32Array.of(0), probabilities: Float32Array.of(1, 0) },
});

async function newAnalysis(options = {}) {
  const { datasetId } = await store([Buffer.from('a')]);
  const id = randomUUID();
  await createAnalysis(db, { id, datasetId, options, engineVersion: '1' }, [ONE, TWO]);
  return { id, datasetId };
}

test('a file comes back byte for byte, however it arrived', async () => {
  const sizes = fc.array(fc.constantFrom(1, 70_000, 2 ** 20 - 1, 2 ** 20, 2 ** 21 + 1), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(sizes, async (lengths) => {
    const parts = lengths.map((length) => Buffer.alloc(length, randomBytes(251)));
    return (await buffer(readFile(db, await store(parts)))).equals(Buffer.concat(parts));
  });
  await fc.assert(property, { numRuns: 12 });
});

test('an upload is unseen while it runs, and leaves nothing if it breaks', async () => {
  const id = randomUUID();
  async function* breaking() {
    yield Buffer.alloc(3 << 20);
    expect(await db.chunk.count({ where: { datasetId: id } })).toBeGreaterThan(0);
    expect(await outlineDatasets(db, null, id)).toEqual([]);
    throw new Error('cut');
  }
  await expect(store(breaking(), id)).rejects.toThrow(/^cut$/);
  expect([
    await db.dataset.count({ where: { id } }),
    await db.chunk.count({ where: { datasetId: id } }),
  ]).toEqual([0, 0]);
});

test('only uploads that have fallen silent are swept away', async () => {
  const row = (uploadingAt) => ({ id: randomUUID(), name: 'a', fileName: 'a', bytes: 0, uploadingAt });
  const [silent, alive] = [row(new Date(1000)), row(new Date(3000))];
  await db.dataset.createMany({ data: [silent, alive] });
  expect(await deleteAbandonedUploads(db, new Date(2000))).toBe(1);
  expect(await db.dataset.count({ where: { id: alive.id } })).toBe(1);
});

test('no query shows or changes the data of another owner', async () => {
  const { id, datasetId } = await newAnalysis();
  await saveOutcome(db, id, runOf(ONE, 0.5));
  const askAs = async (owner) => [
    await findFile(db, owner, datasetId),
    await findAnalysis(db, owner, id),
    await readAnalysis(db, owner, id),
    await readProfiles(db, owner, id),
    await findResult(db, owner, id, ONE),
    (await readDoneResults(db, owner, [id]))[0],
    (await outlineDatasets(db, owner))[0],
    await renameDataset(db, owner, datasetId, 'b'),
    await deleteDataset(db, owner, datasetId),
  ];
  expect((await askAs('stranger')).filter(Boolean)).toEqual([]);
  expect((await askAs(null)).filter(Boolean)).toHaveLength(9);
  expect(await db.result.count({ where: { analysisId: id } })).toBe(0);
});

test('a result is written once, and the last one makes the analysis done', async () => {
  const { id } = await newAnalysis();
  await beginPreparing(db, id);
  expect(await beginResult(db, id, TWO)).toBe(false);
  await takeWaitingResults(db, id);
  await finishPreparing(db, id);
  const description = JSON.stringify({ evaluation: { metric: 'accuracy', testRows: 10 } });
  await db.analysis.update({ where: { id }, data: { description } });
  await saveOutcome(db, id, runOf(ONE, 0.5));
  await saveOutcome(db, id, runOf(ONE, 0.9));
  expect([await beginResult(db, id, ONE), await beginResult(db, id, TWO)]).toEqual([false, true]);
  expect(await readAnalysis(db, null, id)).toMatchObject({ status: 'running', best: { score: 0.5 } });
  await saveOutcome(db, id, runOf(TWO, 0.7));
  await cancelAnalysis(db, id);
  expect(await readAnalysis(db, null, id)).toMatchObject({ status: 'done', best: { ...TWO, score: 0.7 } });
});

test('an explanation of release 0.1.0, whose coefficients can read backwards, counts as none', async () => {
  const { id } = await newAnalysis();
  const old = { importance: [], model: { kind: 'coefficients' } };
  await saveExplanation(db, id, ONE, old);
  expect((await findResult(db, null, id, ONE)).explanation).toBeNull();
  await saveExplanation(db, id, ONE, { ...old, effects: { columns: [] } });
  expect((await findResult(db, null, id, ONE)).explanation).toMatchObject(old);
});

test('cancelling keeps finished results and takes no later ones', async () => {
  const { id } = await newAnalysis();
  await saveOutcome(db, id, runOf(ONE, 0.5));
  await cancelAnalysis(db, id);
  await saveOutcome(db, id, runOf(TWO, 0.7));
  expect(await beginPreparing(db, id)).toBeNull();
  const { status, results } = await readAnalysis(db, null, id);
  expect([status, ...results.map((result) => result.status)]).toEqual(['cancelled', 'done', 'cancelled']);
});

test('documents hold any text, and names lose only what Postgres cannot hold', async () => {
  const text = "\0\ud800'); --é😀";
  const { id, datasetId } = await newAnalysis({ target: text });
  await failAnalysis(db, id, { code: 'x', message: text });
  await renameDataset(db, null, datasetId, text);
  expect((await readAnalysis(db, null, id)).error.message).toBe(text);
  const [{ name, analyses }] = await outlineDatasets(db, null, datasetId);
  expect([name, analyses[0].options.target]).toEqual(["\uFFFD\uFFFD'); --é😀", text]);
});

test('concurrent transactions, rollbacks and errors do not mix', async () => {
  const attempts = Array.from({ length: 90 }, (_, index) =>
    db.$transaction(async (tx) => {
      await tx.setting.create({ data: { key: `mix ${index}`, value: String(index % 3) } });
      if (index % 3 === 1) throw new Error('roll back');
      if (index % 3 === 2) await tx.$executeRaw`select 1 / 0`;
    }),
  );
  const failing = Array.from({ length: 10 }, () => database.pool.query('select 1 / $1::int', [0]));
  await Promise.allSettled([...attempts, ...failing]);
  const kept = await db.setting.findMany({ where: { key: { startsWith: 'mix' } } });
  expect(kept.map(({ value }) => value)).toEqual(Array(30).fill('0'));
});

test('the corpus is loaded when it has changed, and comes back the same', async () => {
  const shipped = loadShippedCorpus();
  const corpus = { ...shipped, datasets: shipped.datasets.slice(0, 20) };
  expect(await syncCorpus(database, 'a', () => ({ ...corpus, datasets: corpus.datasets.slice(5) }))).toBe(
    true,
  );
  expect(await syncCorpus(database, 'a', () => corpus)).toBe(false);
  expect(await syncCorpus(database, 'b', () => corpus)).toBe(true);
  expect(await readCorpus(database)).toEqual(corpus);
});

test('a failed migration leaves nothing, and a newer database is refused', async () => {
  const broken = { name: '9999_broken', sql: 'create table half (id int); select 1 / 0' };
  await expect(migrate(database.pool, [...shippedMigrations(), broken])).rejects.toThrow(/division/);
  expect((await database.pool.query("select to_regclass('half') as half")).rows).toEqual([{ half: null }]);
  await expect(migrate(database.pool, [])).rejects.toThrow(/newer WhichFit/);
});

test('an outage is told from a fault, through Prisma', async () => {
  const raise = (code) =>
    db.$executeRawUnsafe(`do $$ begin raise sqlstate '${code}'; end $$`).catch(outageOf);
  expect(await raise('53100')).toMatchObject({ code: 'disk-full' });
  expect(await raise('57P01')).toMatchObject({ code: 'database-unavailable' });
  expect(await raise('22012')).toBeNull();
});

// The values are those of release 0.1.0. Before changing them, give users a way to move their data folders.
test.skipIf(process.env.DATABASE_URL)('PGlite still reads the files that users have stored', async () => {
  const { rows } = await database.pool
    .query(`select pg_control_version as control, catalog_version_no as catalog,
    current_setting('server_version_num')::int / 10000 as major, max_data_alignment as alignment, float8_pass_by_value as "byValue"
    from pg_control_system(), pg_control_init()`);
  expect(rows).toEqual([{ major: 19, control: 1905, catalog: 202610061, alignment: 8, byValue: true }]);
  expect(POSTGRES_MAJOR).toBe(String(rows[0].major));
});
