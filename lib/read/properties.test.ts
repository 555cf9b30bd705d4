import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { cellsOf, contentOf, read, readColumn, workbook } from './fixtures/files';
import { readTable } from '.';

const WORDS = [
  'red',
  'Zürich',
  'a, b',
  'p;q',
  'say "hi"',
  'two\nlines',
  "it's",
  '__proto__',
  '=1+1',
  '50% off',
  '東京',
  'x|y',
];
const number = fc.integer({ min: -99_999_999, max: 99_999_999 }).map((cents) => cents / 100);
const sometimesMissing = (cell) => fc.option(cell, { freq: 8 });

/** The first column is full and numeric, so that no row is empty and the header can be told from the data. */
const tables = fc.integer({ min: 3, max: 25 }).chain((rows) => {
  const column = (type, cell) =>
    fc
      .array(cell, { minLength: rows, maxLength: rows })
      .filter((cells) => cells.some((each) => each !== null))
      .map((cells) => ({ type, cells }));
  const other = fc.oneof(
    column('numeric', sometimesMissing(number)),
    column('nominal', sometimesMissing(fc.constantFrom(...WORDS))),
  );
  return fc
    .tuple(column('numeric', number), fc.array(other, { minLength: 1, maxLength: 5 }))
    .map(([first, rest]) =>
      [first, ...rest].map((each, index) => ({ name: `field ${'abcdef'[index]}`, ...each })),
    );
});

const rowsOf = (table) => [
  table.map(({ name }) => name),
  ...table[0].cells.map((_, row) => table.map(({ cells }) => cells[row])),
];

const delimitedForms = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  encoding: fc.constantFrom('utf-8', 'utf-16le', 'utf-16be'),
  missing: fc.constantFrom('', '?', 'NA'),
  title: fc.constantFrom('', 'Yearly report\n\n', '# exported\n'),
  decimalComma: fc.boolean(),
  quoteAll: fc.boolean(),
});

function asDelimited(table, { delimiter, lineEnd, encoding, missing, title, decimalComma, quoteAll }) {
  const spell = (cell) => {
    const text =
      typeof cell === 'number' && decimalComma ? String(cell).replace('.', ',') : String(cell ?? missing);
    return quoteAll || text.includes(delimiter) || /["\n]/.test(text)
      ? `"${text.replaceAll('"', '""')}"`
      : text;
  };
  const text =
    title +
    rowsOf(table)
      .map((row) => row.map(spell).join(delimiter))
      .join('\n');
  return iconv.encode(text.replaceAll('\n', lineEnd), encoding, { addBOM: true });
}

function asArff(table, sparse) {
  const spell = (cell) =>
    typeof cell === 'string'
      ? `'${cell.replaceAll("'", "\\'").replaceAll('\n', '\\n')}'`
      : String(cell ?? '?');
  const attributes = table.map(
    ({ name, type }) => `@attribute ${spell(name)} ${type === 'numeric' ? type : `{${WORDS.map(spell)}}`}`,
  );
  const sparseRow = (row) =>
    `{${row.flatMap((cell, index) => (cell === 0 || cell === WORDS[0] ? [] : [`${index} ${spell(cell)}`]))}}`;
  const rows = rowsOf(table)
    .slice(1)
    .map((row) => (sparse ? sparseRow(row) : row.map(spell).join()));
  return Buffer.from(['\ufeff@relation r', ...attributes, '@data', ...rows].join('\n'));
}

const files = tables.chain((table) =>
  fc
    .tuple(
      fc.oneof(
        { weight: 4, arbitrary: delimitedForms.map((form) => asDelimited(table, form)) },
        { weight: 1, arbitrary: fc.boolean().map((sparse) => asArff(table, sparse)) },
        { weight: 1, arbitrary: fc.constant(null).map(() => workbook([['Data', rowsOf(table)]])) },
      ),
      fc.boolean(),
    )
    .map(([bytes, gzipped]) => ({ table, bytes: gzipped ? gzipSync(bytes) : bytes })),
);

test('a random table reads back the same from any form, however its bytes are cut', async () => {
  await fc.assert(
    fc.asyncProperty(files, fc.integer({ min: 1, max: 400 }), async ({ table, bytes }, step) => {
      async function* open() {
        for (let at = 0; at < bytes.length; at += step) yield bytes.subarray(at, at + step);
      }
      expect(contentOf(await readTable({ name: 'table', open }, {}))).toEqual(table);
    }),
    { numRuns: 300 },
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
        expect((await readColumn(texts)).cells).toEqual(texts.map(Number));
        const { table, column } = await readColumn(decimals, { asIs: true });
        expect(cellsOf(table.labelsOf(column))).toEqual(decimals);
      },
    ),
  );
});

test('mangled bytes give a sound table or a clear error', async () => {
  const parquet = readFileSync(new URL('fixtures/pyarrow.parquet', import.meta.url));
  const originals = fc.oneof(
    { weight: 4, arbitrary: files.map(({ bytes }) => bytes) },
    { weight: 1, arbitrary: fc.constant(parquet) },
    { weight: 1, arbitrary: fc.uint8Array() },
  );
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\n\r\0{}%\'')));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.array(byte, { maxLength: 3 })), {
    minLength: 1,
    maxLength: 5,
  });
  await fc.assert(
    fc.asyncProperty(originals, edits, fc.boolean(), async (original, changes, inPlace) => {
      const bytes = [...original];
      for (const [at, removed, added] of changes)
        bytes.splice(at % (bytes.length + 1), inPlace ? added.length : removed, ...added);
      const table = await read(Uint8Array.from(bytes)).catch(
        (error) => expect(error).toMatchObject({ name: 'InputError' }) && null,
      );
      for (const column of table?.columns ?? []) {
        const cells = cellsOf(column);
        expect([cells.length, cells.filter((cell) => cell === null).length]).toEqual([
          table.rows,
          column.missing,
        ]);
        expect(cells).not.toContain(Infinity);
      }
    }),
    { numRuns: 500 },
  );
});
