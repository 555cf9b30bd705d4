// What was decided for the training file holds for new rows, which are too few to decide it again.
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { cellsOf, read } from '../fixtures/files';
import { bytesSource } from '../source';
import { readNewFile, readRecords } from '.';

const trainingOf = (cells) =>
  `x,y\n${Array.from({ length: 60 }, (_, row) => `${cells(row)},${'pq'[row % 2]}\n`).join('')}`;

async function readingOf(training, options = {}) {
  const { columns, format } = await read(training, options);
  const { name, type, levels } = columns[0];
  return {
    columns: [{ name, type, levels }],
    target: 'y',
    classes: ['p', 'q'],
    header: ['x', 'y'],
    format,
    options,
  };
}

async function newCells(reading, rows) {
  const [{ column, strays }] = (await readNewFile(bytesSource('new', Buffer.from(rows)), reading)).columns;
  expect(strays.texts).toEqual([]);
  return cellsOf(column);
}

test.each([
  ['groß', 'windows-1252', 'windows-1252', {}],
  ['groß', 'windows-1252', 'utf-8', { encoding: 'windows-1252' }],
  ['groß', 'windows-1252', 'utf-16', {}],
  ['groß', 'utf-8', 'windows-1252', {}],
  ['groß', 'utf-8', 'macintosh', {}],
  ['Łódź', 'windows-1250', 'windows-1250', { encoding: 'windows-1250' }],
  ['да', 'utf-8', 'windows-1251', {}],
])('%s, learned in %s, is found in %s', async (word, learned, given, options) => {
  const other = word === 'groß' ? 'größer und schöner' : 'klein';
  const reading = await readingOf(
    iconv.encode(
      trainingOf((row) => [word, 'klein', other][row % 3]),
      learned,
    ),
    options,
  );
  expect(await newCells(reading, iconv.encode(`x,y\n${word},\n`, given))).toEqual([word]);
});

test('a code for no data is missing only if it was in training', async () => {
  const coded = trainingOf((row) => (row % 10 ? row : -999));
  const reading = await readingOf(coded);
  expect(await newCells(reading, 'x\n-999\n5\n')).toEqual([null, 5]);
  expect(cellsOf((await readRecords([{ x: -999 }], reading)).columns[0].column)).toEqual([null]);
  expect(await newCells(await readingOf(coded, { notMissing: ['-999'] }), coded)).toContain(-999);
});

test('two parts of a time mean what they did in training, and a bare number is refused', async () => {
  const reading = await readingOf(trainingOf((row) => (row % 2 ? '48:10' : '1:02:30')));
  expect(await newCells(reading, 'x\n15:00\n30 min\n')).toEqual([0.25, 0.5]);
  await expect(newCells(reading, 'x\n15\n')).rejects.toThrow(/should hold times/);
});

test('NA is a level if it was one in training', async () => {
  const reading = await readingOf(
    trainingOf((row) => ['Asia', 'NA'][row % 2]),
    { notMissing: ['NA'] },
  );
  expect(await newCells(reading, 'x\nNA\nAsia\n')).toEqual(['NA', 'Asia']);
});
