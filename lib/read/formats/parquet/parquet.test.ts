import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contentOf, read } from '../../fixtures/files';

test('Parquet written by pyarrow, in two row groups, keeps its types', async () => {
  const table = await read(readFileSync(new URL('../../fixtures/pyarrow.parquet', import.meta.url)));
  expect(contentOf(table).slice(0, 7)).toEqual([
    { name: 'f', type: 'numeric', cells: [5.1, null, 2.5] },
    { name: 'i', type: 'numeric', cells: [1, 2, 2 ** 40] },
    { name: 's', type: 'nominal', cells: ['a', 'b', null] },
    { name: 'd', type: 'date', cells: [18_263, 18_263, 18_263] },
    { name: 't', type: 'date', cells: [18_263.5, 18_263.5, 18_263.5] },
    { name: 'dec', type: 'numeric', cells: [1.23, 1.23, 1.23] },
    { name: 'b', type: 'nominal', cells: ['true', 'false', null] },
  ]);
});

test("Parquet written by pandas keeps its categories' order, its times and its index", async () => {
  const table = await read(readFileSync(new URL('../../fixtures/pandas.parquet', import.meta.url)));
  expect(contentOf(table)).toEqual([
    { name: 'medal', type: 'ordinal', cells: ['gold', 'bronze', 'silver'] },
    { name: 'team', type: 'nominal', cells: ['b', 'a', 'b'] },
    { name: 'took', type: 'numeric', cells: [1.5, 48, null] },
    { name: 'start', type: 'numeric', cells: [6.5, 18, 0] },
    { name: 'seen', type: 'date', cells: [1.5, 1.5, 1.5] },
    { name: '__index_level_0__', type: 'numeric', cells: [0, 1, 0] },
  ]);
  expect(table.columns[0].levels).toEqual(['bronze', 'silver', 'gold']);
  expect(table.format.indexColumns).toEqual(['__index_level_0__']);
});
