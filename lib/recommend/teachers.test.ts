import { expect, test } from 'vitest';
import { prepareAnalysis } from '@/lib/analysis/pipeline';
import { readTable } from '@/lib/read';
import { bytesSource } from '@/lib/read/source';
import { csvOf } from '@/test/analyses';
import { madeUpCorpus, madeUpDataset } from '@/test/made-up-corpus';
import { withOwnTables } from './families';
import { sketchOf } from './sketch';
import { teachersFor } from './teachers';

const month = (shift) =>
  csvOf(600, (random, row) => ({
    spend: (shift + random.normal()).toFixed(3),
    calls: random.below(9 + shift),
    age: (40 + shift + 9 * random.normal()).toFixed(2),
    plan: row % 7 ? 'abcde'[random.below(3 + shift)] : '',
    churn: random.below(2 + shift) ? 'yes' : 'no',
  }));
const read = (csv) => readTable(bytesSource('table.csv', Buffer.from(csv)));
const own = async (id, csv) =>
  madeUpDataset(id, { own: { sketch: sketchOf(await read(csv)), datasetId: id } });
const [header, ...rows] = month(0).trim().split(/\r?\n/);
const shipped = madeUpCorpus(6);
const datasets = [...shipped, await own('march', month(0)), await own('april', month(1))];

async function ownTeachers(lines, target = 'churn', datasetId = undefined) {
  const table = await read(lines.join('\n'));
  const { problem } = prepareAnalysis(table, { target }).task;
  return teachersFor({ datasets }, problem, { table, datasetId }).datasets.flatMap(({ id, own }) =>
    own ? id : [],
  );
}

test.each([
  ['as it was', [header, ...rows]],
  ['for another target, which some rows lack', [header, ...rows], 'plan'],
  ['reordered and renamed', ['a,b,c,d,churn', ...rows.toReversed()]],
  ['without two columns', [header, ...rows].map((line) => line.split(',').slice(2).join())],
  ['as a sample of its rows', [header, ...rows.slice(0, 90)]],
  ['with as many rows again', [header, ...rows, ...month(2).trim().split(/\r?\n/).slice(1)]],
])('a table is not ranked by its own entry, %s', async (_, lines, target = undefined) => {
  expect(await ownTeachers(lines, target)).toEqual(['april']);
});

test('another month learns from both, unless it is the same stored dataset', async () => {
  expect(await ownTeachers([month(2)])).toEqual(['march', 'april']);
  expect(await ownTeachers([month(2)], 'churn', 'april')).toEqual(['march']);
});

test('too few datasets give a message', () => {
  const problem = { rows: 1, predictors: [] };
  expect(teachersFor({ datasets, source: 'mine' }, problem)).toMatchObject({
    datasets,
    note: expect.stringMatching(/has 2 datasets.*at least 5/),
  });
  expect(() => teachersFor({ datasets: shipped.slice(2) }, problem)).toThrow('has 4 datasets');
});

test('tables that share rows become one family, through a third too', async () => {
  const parts = [rows.slice(0, 300), rows.slice(300), rows];
  const added = await Promise.all(
    parts.map((part, index) => own(`part${index}`, [header, ...part].join('\n'))),
  );
  const families = (tables) => withOwnTables([], tables).map(({ family }) => family);
  expect(families(added.slice(0, 2))).toEqual(['part0', 'part1']);
  expect(families(added)).toEqual(['part0', 'part0', 'part0']);
});
