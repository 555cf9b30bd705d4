import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsOf, contentOf, read, readColumn } from './fixtures/files';
import { asWorkbook, contentFor, files, tables } from './fixtures/spellings';
import { readTable } from '.';

/** Set FUZZ=20 for a longer search. */
const runs = (count) => ({ numRuns: count * Number(process.env.FUZZ ?? 1) });

test('a random table reads back the same from any spelling and format, however its bytes are cut', async () => {
  await fc.assert(
    fc.asyncProperty(files, fc.integer({ min: 5, max: 400 }), async ({ table, bytes }, step) => {
      async function* open() {
        for (let at = 0; at < bytes.length; at += step) yield bytes.subarray(at, at + step);
      }
      expect(contentOf(await readTable({ name: 'table', open }, {}))).toEqual(contentFor(table));
    }),
    runs(200),
  );
});

test('any finite number reads back exactly, and a decimal is spelled again as it was', async () => {
  const decimal = fc.stringMatching(/^-?(0|[1-9]\d{0,9})(\.\d{1,9})?$/);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), { minLength: 1 }),
      fc.array(decimal, { minLength: 1 }),
      async (doubles, decimals) => {
        const texts = ['0.5', ...doubles.map(String), ...decimals];
        expect((await readColumn(texts, { notMissing: texts })).cells).toEqual(texts.map(Number));
        const { table, column } = await readColumn(decimals, { asIs: true });
        expect(cellsOf(table.labelsOf(column))).toEqual(decimals);
      },
    ),
  );
});

async function expectSoundOrRefused(reading) {
  const table = await reading.catch((error) => {
    if (error.name !== 'InputError') throw error;
    expect(error.message).not.toMatch(/undefined|\[object/);
  });
  for (const column of table?.columns ?? []) {
    const cells = cellsOf(column);
    expect([cells.length, cells.filter((cell) => cell === null).length]).toEqual([
      table.rows,
      column.missing,
    ]);
    expect(cells).not.toContain(Infinity);
  }
}

/** Where to cut, how much, and what to put there. */
const editsOf = (added) => fc.array(fc.tuple(fc.nat(), fc.nat(3), added), { minLength: 1, maxLength: 5 });

test('mangled bytes give a sound table or a clear error', async () => {
  const parquet = ['pyarrow', 'pandas'].map((name) =>
    readFileSync(new URL(`fixtures/${name}.parquet`, import.meta.url)),
  );
  // Few are Parquet: its pages are parsed by a library, which can take minutes over a damaged run length.
  const originals = fc.oneof(
    {
      weight: 4,
      arbitrary: files.map(({ bytes }) => bytes).filter((bytes) => bytes[1] !== 'PAR1'.charCodeAt(1)),
    },
    { weight: 1, arbitrary: fc.constantFrom(...parquet) },
    { weight: 1, arbitrary: fc.uint8Array() },
  );
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\n\r\0{}%\'\\')));
  await fc.assert(
    fc.asyncProperty(
      originals,
      editsOf(fc.array(byte, { maxLength: 3 })),
      fc.boolean(),
      (original, edits, inPlace) => {
        const bytes = [...original];
        for (const [at, removed, added] of edits)
          bytes.splice(at % (bytes.length + 1), inPlace ? added.length : removed, ...added);
        return expectSoundOrRefused(read(Uint8Array.from(bytes), { skipRagged: inPlace }));
      },
    ),
    runs(300),
  );
});

test("a workbook's mangled XML does too", async () => {
  const value = fc.constantFrom(
    '',
    '0',
    '-1',
    '1e999',
    '9999999',
    'A1',
    'ZZZZ1',
    'XFD1048576',
    's',
    'b',
    'e',
    'd',
    '&#x110000;',
    '<',
    '../..',
  );
  await fc.assert(
    fc.asyncProperty(tables, editsOf(value), fc.nat(2), (table, edits, choice) => {
      const edit = (xml) => {
        if (choice > 0 && !xml.startsWith('<worksheet')) return xml;
        // Every second piece is an attribute's value or a cell's.
        const pieces = xml.split(/((?<==")[^"]*|(?<=<v>)[^<]*)/);
        for (const [at, , added] of edits) pieces[(2 * at + 1) % (pieces.length - 1)] = added;
        return pieces.join('');
      };
      return expectSoundOrRefused(read(asWorkbook(table, edit)));
    }),
    runs(80),
  );
});

test('cells made of the parts of numbers, dates and times do too, under any type', async () => {
  const part = fc.constantFrom(
    ...'0 1 12 31 999 2024 : . , - / ( ) $ % e T P h m Jan PM NA'.split(' '),
    ' ',
    ' days ',
  );
  const cell = fc.array(part, { maxLength: 7 }).map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(
      fc.array(cell, { minLength: 1, maxLength: 4 }),
      fc.constantFrom(undefined, 'numeric', 'date', 'ordinal'),
      (cells, type) =>
        expectSoundOrRefused(
          readColumn(cells, { types: type && [{ name: 'x', type }] }).then(({ table }) => table),
        ),
    ),
    runs(300),
  );
});
