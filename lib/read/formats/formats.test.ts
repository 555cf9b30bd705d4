import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { read, workbook } from '../fixtures/files';
import { refusal } from '../fixtures/refusal';
import { readTable } from '..';
import { LIMITS } from '../limits';
import { fileSource } from '../source';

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
    const book = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(1) }));
    book.writeUInt32LE(LIMITS.bytes + 1, book.lastIndexOf('PK\x01\x02') + 24);
    await expect(read(book)).rejects.toMatchObject(refusal(/unzips to .* 500 MB/));
  });

  test('25,000 columns are read, and one more is not', async () => {
    const file = (columns) => wide(columns, (index) => `c${index}`) + wide(columns, () => 1);
    expect((await read(file(25_000))).columns).toHaveLength(25_000);
    await expect(read(file(25_001))).rejects.toMatchObject(refusal(/25,001 columns/));
  });

  test('100 million cells, in CSV, sparse ARFF or a sheet', async () => {
    const attributes = Array.from({ length: 1000 }, (_, index) => `@attribute a${index} real\n`).join('');
    for (const file of [
      repeated(
        wide(1000, (index) => `"c${index}"`),
        wide(1000, () => 1).repeat(1000),
        101,
      ),
      `@relation r\n${attributes}@data\n${'{}\n'.repeat(101_000)}`,
      workbook([
        ['Data', [1, 2, 1e6].map((row) => `<row r="${row}">${'<c><v>1</v></c>'.repeat(101)}</row>`).join('')],
      ]),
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
