import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { cellsOf, contentOf, noticeCodes, read, workbook } from '../fixtures/files';
import { readTable } from '..';
import { LIMITS } from '../limits';
import { fileSource } from '../source';

const refusal = (message) => ({ name: 'InputError', message: expect.stringMatching(message) });

describe('ARFF', () => {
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
});

describe('xlsx', () => {
  const data = [
    ['Report'],
    [],
    [null, 'day', 'dose', 'ill'],
    [null, { serial: 25_570 }, 1.234, true],
    [null, { serial: 25_571.5 }, 0.1 + 0.2, false],
  ];
  const book = workbook([
    [
      'Cover',
      [
        ['a', 'b'],
        [1, 2],
      ],
    ],
    ['Data', data],
  ]);

  test('reads the largest sheet and says so', async () => {
    const table = await read(book);
    expect(contentOf(table)).toEqual([
      { name: 'day', type: 'date', cells: [1, 2.5] },
      { name: 'dose', type: 'numeric', cells: [1.234, 0.3] },
      { name: 'ill', type: 'nominal', cells: ['TRUE', 'FALSE'] },
    ]);
    expect(table.format).toMatchObject({
      kind: 'xlsx',
      sheet: 'Data',
      sheets: ['Cover', 'Data'],
      skipRows: 2,
    });
    expect(noticeCodes(table)).toContain('sheet');
  });

  test('reads the chosen sheet', async () => {
    expect((await read(book, { sheet: 'Cover' })).head).toEqual([['1', '2']]);
    await expect(read(book, { sheet: 'Other' })).rejects.toMatchObject(refusal(/"Cover", "Data"/));
  });

  test('a stored number is never read as thousands', async () => {
    const table = await read(
      workbook([
        [
          'Data',
          [
            ['a', 'b'],
            [1.234, '2,5'],
          ],
        ],
      ]),
      { decimal: ',' },
    );
    expect(table.columns.map(cellsOf)).toEqual([[1.234], [2.5]]);
  });
});

test('Parquet written by pyarrow, in two row groups, keeps its types', async () => {
  const table = await read(readFileSync(new URL('../fixtures/pyarrow.parquet', import.meta.url)));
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

test.each([
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old Excel.*save it as \.xlsx/],
  ['%PDF-1.7\n', /PDF/],
  [Buffer.from('89504e470d0a1a0a', 'hex'), /image/],
  ['<!DOCTYPE html>\n<html>', /web page/],
  ['[\n {"a": 1}\n]', /JSON/],
  [Uint8Array.from({ length: 999 }, (_, index) => index % 128), /binary/],
  [zipSync({ 'a.csv': new Uint8Array(1) }), /zip archive.*Unpack/],
  [gzipSync('a,b\n1,2\n').subarray(0, 16), /gzip file is damaged/],
  [workbook([['Data', [['a'], [1]]]]).subarray(0, 200), /workbook is damaged/],
  [workbook([['Data', []]]), /empty/],
  ['PAR1\x15\x04', /Parquet file is damaged/],
])('file %# that is no table is named for what it is', async (content, message) => {
  await expect(read(content)).rejects.toMatchObject(refusal(message));
});

test('a path that is no file is named', async () => {
  await expect(readTable(fileSource('no-such.csv'), {})).rejects.toMatchObject(
    refusal(/no-such.csv: there is no such file/),
  );
  await expect(readTable(fileSource(import.meta.dirname), {})).rejects.toMatchObject(refusal(/folder/));
});

describe('limits', () => {
  /** Gzip members follow one another, so a huge file takes little time to make. */
  const repeated = (header, text, times) =>
    Buffer.concat([gzipSync(header), ...Array(times).fill(gzipSync(text))]);
  const wide = (columns, cell) => `${Array.from({ length: columns }, (_, index) => cell(index)).join(',')}\n`;

  test('a file over 500 MB is not opened', async () => {
    const source = { name: 'big', size: LIMITS.bytes + 1, open: () => expect.unreachable() };
    await expect(readTable(source, {})).rejects.toMatchObject(refusal(/500 MB/));
  });

  test('gzip that unzips to more', async () => {
    await expect(read(repeated('a,b\n', `1,${'x'.repeat(1021)}\n`.repeat(1024), 501))).rejects.toMatchObject(
      refusal(/unzips to .* 500 MB/),
    );
  });

  test('a workbook that unzips to more', async () => {
    const book = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(1) }, { level: 0 }));
    book.writeUInt32LE(LIMITS.bytes + 1, book.lastIndexOf('PK\x01\x02') + 24);
    await expect(read(book)).rejects.toMatchObject(refusal(/unzips to .* 500 MB/));
  });

  test('25,000 columns are read, and one more is not', async () => {
    const file = (columns) => wide(columns, (index) => `c${index}`) + wide(columns, () => 1);
    expect((await read(file(25_000))).columns).toHaveLength(25_000);
    await expect(read(file(25_001))).rejects.toMatchObject(refusal(/25,001 columns/));
  });

  test('100 million cells, in CSV, sparse ARFF or the corner of a sheet', async () => {
    const attributes = Array.from({ length: 1000 }, (_, index) => `@attribute a${index} real\n`).join('');
    for (const file of [
      repeated(
        wide(1000, (index) => `"c${index}"`),
        wide(1000, () => 1).repeat(1000),
        101,
      ),
      `@relation r\n${attributes}@data\n${'{}\n'.repeat(101_000)}`,
      workbook([['Data', '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>']]),
    ]) {
      await expect(read(file)).rejects.toMatchObject(refusal(/100 million cells/));
    }
  });

  test('a line without end', async () => {
    await expect(read(repeated('a,b\n', 'x'.repeat(1e6), 17))).rejects.toMatchObject(
      refusal(/Line 2 is longer/),
    );
  });
});

test('an error cell of a workbook is missing, and counted', async () => {
  const rows = [
    '<row r="1"><c r="A1" t="inlineStr"><is><t>ratio</t></is></c><c r="B1" t="inlineStr"><is><t>size</t></is></c></row>',
    '<row r="2"><c r="A2"><v>0.5</v></c><c r="B2"><v>4</v></c></row>',
    '<row r="3"><c r="A3" t="e"><v>#DIV/0!</v></c><c r="B3"><v>7</v></c></row>',
  ];
  const table = await read(workbook([['Data', rows.join('')]]));
  expect(table.columns[0]).toMatchObject({ name: 'ratio', type: 'numeric', missing: 1 });
  expect(table.notices).toContainEqual(
    expect.objectContaining({ code: 'error-cells', message: expect.stringContaining('has 1.') }),
  );
});
