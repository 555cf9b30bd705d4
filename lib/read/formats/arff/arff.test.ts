import { expect, test } from 'vitest';
import { cellsOf, contentOf, noticeCodes, read } from '../../fixtures/files';
import { refusal } from '../../fixtures/refusal';

const HEADER =
  "% note\n@RELATION r\n@attribute 'the size' REAL\n@attribute kind {b, 'a, \\'x\\'',\n 1} % note\n@attribute note string\n@data\n";

test('reads quoted values, comments and declared levels', async () => {
  const table = await read(`${HEADER}1.234, 'a, \\'x\\'', "50% off"\n% note\n?,1,it's % note\n`);
  expect(contentOf(table)).toEqual([
    { name: 'the size', type: 'numeric', cells: [1.234, null] },
    { name: 'kind', type: 'nominal', cells: ["a, 'x'", '1'] },
    { name: 'note', type: 'nominal', cells: ['50% off', "it's"] },
  ]);
  expect(table.columns[1].levels).toEqual(['b', "a, 'x'", '1']);
});

test('fills sparse rows with zeros and first levels, and reports weights', async () => {
  const table = await read(`${HEADER}{0 5, 2 'p, q'}\n{1 1}, {2}\n{0 ?}\n`);
  expect(table.columns.map(cellsOf)).toEqual([
    [5, 0, null],
    ['b', '1', 'b'],
    ['p, q', null, null],
  ]);
  expect(noticeCodes(table)).toEqual(['row-weights']);
});

test('reads dates by their pattern', async () => {
  const table = await read(
    `@relation r\n@attribute a date\n@attribute b date "MM/dd/yyyy HH:mm"\n@attribute c date yyyyMMdd\n@data\n1970-01-03T12:00:00,"01/02/1970 06:00",19700201\n`,
  );
  expect(table.columns.map(cellsOf)).toEqual([[2.5], [1.25], [31]]);
});

test.each([
  [`${HEADER}1,b\n`, /Line 8 has 2 values/],
  [`${HEADER}1,c,x\n`, /"kind" has the value "c"/],
  [`${HEADER}{7 1}\n`, /Line 8 .*0 to 2/],
  ['@relation r\n@attribute bag relational\n@data\n', /Line 2 .*relational/],
  ['@relation r\n@attribute a real\n', /no @data/],
])('refusal %# names the cause', async (text, message) => {
  await expect(read(text)).rejects.toMatchObject(refusal(message));
});

// The expected values follow the rules of weka.core.converters.ArffLoader.
test.each([
  ['1\t"a b"\tx', [1, 'a b', 'x']],
  ["1 'a b',z", [1, 'a b', 'z']],
  ['1,ab,y,{2} % note', [1, 'ab', 'y']],
  ['1,ab,y {3}', [1, 'ab', 'y']],
  ['1,a b,y,{0.5}', [1, 'a b', 'y']],
  ['{1 b} % note {y}', [0, 'b', 'x']],
  ['{0 2\t1 b 2 z} {4}', [2, 'b', 'z']],
  ['{1 a b, 2 z}', [0, 'a b', 'z']],
  [String.raw`1,'caf\351 \045',x`, [1, 'café %', 'x']],
])('the row %j, under levels without commas', async (row, cells) => {
  const table = await read(
    `@relation r\n@attribute a real\n@attribute s string\n@attribute c {x 'y'\tz}\n@data\n${row}`,
  );
  expect(table.columns.flatMap(cellsOf)).toEqual(cells);
});

test('a date may give the day of the year', async () => {
  const table = await read(
    '@relation r\n@attribute a date yyyy-DDD\n@attribute b date yyyyD\n@data\n1970-365,1971100',
  );
  expect(table.columns.flatMap(cellsOf)).toEqual([364, 464]);
});

test('a ragged row can be left out', async () => {
  expect((await read(`${HEADER}1,b,x\n1,b\n2,b,y\n`, { skipRagged: true })).rows).toBe(2);
});
