import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { prepareAnalysis } from '@/lib/analysis/pipeline';
import { read, workbook } from '@/lib/read/fixtures/files';
import { bytesSource } from '@/lib/read/source';
import { modelOf } from '@/test/analyses';
import { takeFile } from './checks';
import { Predictions } from './predict';
import { withWish } from './rule';

const lines = (line) => Array.from({ length: 60 }, (_, row) => line(row, row % 2 === 1)).join('\n');
/** The class is "big" when size is over 100, and colour says nothing. */
const SIZES = `size,colour,class\n${lines((row, big) => `${big ? 200 + row : row - 30},${['red', 'blue', 'green'][row % 3]},${big ? 'big' : 'small'}`)}`;

async function pieces(
  training,
  rows,
  { options = {}, algorithm = 'decision-tree', threshold = undefined } = {},
) {
  const analysis = prepareAnalysis(await read(training, options), { target: 'class', ...options });
  const model = withWish(await modelOf(analysis, algorithm), { threshold });
  return new Predictions(model, await takeFile(model.intake, bytesSource('new', Buffer.from(rows)))).csv();
}

async function predict(...args) {
  let text = '';
  for await (const piece of await pieces(...args)) text += piece;
  return text;
}

async function labels(...args) {
  const [header, ...rows] = Papa.parse((await predict(...args)).trim(), { delimiter: ',' }).data;
  return rows.map((row) => row[header.findIndex((name) => name.startsWith('predicted_'))]);
}

test('gives the rows as they were spelled, with a label and probabilities', async () => {
  const csv = await predict(SIZES, 'Export\n\nid;Colour;size\n=cmd();blue;-12,50\n007;RED;250\n');
  expect(csv.replace(/0\.9\d+/g, '1').replace(/0\.0\d+/g, '0')).toBe(
    'id,Colour,size,predicted_class,probability_small,probability_big\n' +
      `"'=cmd()",blue,"-12,50",small,1,0\n007,RED,250,big,0,1\n`,
  );
});

test('levels are matched with the training levels, whatever their order, case or lost zeros', async () => {
  const training = `code,class\n${lines((_, odd) => (odd ? '007,a' : 'Red,b'))}`;
  expect(await labels(training, 'code\n7\nred\n007\n', { algorithm: 'naive-bayes' })).toEqual([
    'a',
    'b',
    'a',
  ]);
});

test('an unseen level is not mistaken for a known one', async () => {
  const training = `code,class\n${lines((_, odd) => (odd ? 'x,a' : 'z,b'))}`;
  expect(await predict(training, 'code\nnew\n', { algorithm: 'naive-bayes' })).toMatch(/new,\w,0\.5,0\.5/);
});

test("the training file's date order and decimal mark settle what the new rows leave open", async () => {
  const days = `day,class\n${lines((row, late) => `${(row % 28) + 1}/${late ? 11 : 2}/2024,${late ? 'late' : 'early'}`)}`;
  expect(await labels(days, 'day\n02/11/2024\n11/02/2024\n', { options: { keep: ['day'] } })).toEqual([
    'late',
    'early',
  ]);
  const german = SIZES.replaceAll(',', ';').replace(/(\d);/g, '$1,5;');
  expect(await labels(german, 'size;colour\n1.234;red\n1,234;red\n')).toEqual(['big', 'small']);
});

test('with another separator, only a chosen decimal mark carries over', async () => {
  const rows = 'size;colour\n1,234;red\n';
  await expect(labels(SIZES, rows)).rejects.toThrow(/decimal mark/);
  expect(await labels(SIZES, rows, { options: { decimal: '.' } })).toEqual(['big']);
});

test('rows without a header match by position, with or without the target', async () => {
  const training = lines((row, big) => `${big ? 'big' : 'small'},${big ? 200 + row : row},${row % 3}`);
  const options = { target: 'column1' };
  expect(await labels(training, '250,1\n3,2\n', { options })).toEqual(['big', 'small']);
  expect(await labels(training, ',250,1\n,3,2\n', { options })).toEqual(['big', 'small']);
});

test('finds the sheet that has the columns', async () => {
  const book = workbook([
    [
      'Other',
      [
        ['a', 'b', 'c'],
        [1, 2, 3],
        [4, 5, 6],
      ],
    ],
    [
      'New',
      [
        ['size', 'colour'],
        [250, 'red'],
      ],
    ],
  ]);
  expect(await labels(SIZES, book)).toEqual(['big']);
});

test('honours a threshold', async () => {
  expect(
    await labels(SIZES, 'size,colour\n1,red\n', { threshold: 0, options: { positiveClass: 'big' } }),
  ).toEqual(['big']);
});

test('says in its row when a number could not be read', async () => {
  const [header, first, second] = (await predict(SIZES, 'size,colour\n250,red\n25O,red\n')).split('\n');
  expect([header.endsWith(',note'), first.endsWith(',')]).toEqual([true, true]);
  expect(second).toContain('""25O"" in ""size"" is not a number');
});

test('keeps rows and labels together over many blocks', async () => {
  const isBig = (row) => row % 7 === 0;
  const rows = Array.from({ length: 45_000 }, (_, row) => `${isBig(row) ? 250 : 1},red`);
  expect(await labels(SIZES, `size,colour\n${rows.join('\n')}`)).toEqual(
    rows.map((_, row) => (isBig(row) ? 'big' : 'small')),
  );
});

test.each([
  [SIZES, 'colour,weight\nred,1\n', /lack the column "size"/],
  [SIZES, 'size,colour\nlarge,red\n', /"size" should hold numbers/],
  [SIZES, `size,colour\n${'1,red\n'.repeat(30_000)}1,red,x\n`, /Line 30002/],
  [SIZES.replace(/(\d),/g, '$1 kg,'), 'size,colour\n5 lb,red\n', /"lb".*"kg"/],
  [SIZES.replace(/(\d),/g, '$1%,'), 'size,colour\n0.45,red\n', /fractions of 1.*"%"/],
])('error %# comes before the first piece', async (training, rows, message) => {
  await expect(pieces(training, rows)).rejects.toThrow(message);
});
