// Rows to predict, read the way that the training table was.
import { InputError } from '@/lib/core/errors';
import type { Column, Format, Source } from '@/lib/table/types';
import type { TypingOptions } from '../cells/columns';
import { isNoNumber } from '../cells/missing';
import type { PlacedColumn } from '../cells/untyped';
import type { Row } from '../grid';
import { readLevels, readTexts } from './categories';
import { readNumbers } from './numbers';
import { matchFile, matchGrid, type Matched } from './open';
import { gridOfRecords } from './records';
import { NO_STRAYS } from './strays';
import type { ColumnReading, Reading, ReadRows } from './types';

export { holdingOf } from './numbers';
export type { ColumnReading, Reading, ReadRows, Strays } from './types';

type Precedent = TypingOptions['precedent'];

/** Another separator means another program or country, so there only a decimal mark that the user chose carries over. */
function precedentFor({ delimiter }: Format, { format, options }: Reading): Precedent {
  const carried = options.decimal === delimiter ? undefined : options.decimal;
  return { ...format, decimal: delimiter === format.delimiter ? format.decimal : carried };
}

function blankColumn({ name, type, levels = [] }: ColumnReading, rows: number): Column {
  return type === 'numeric' || type === 'date'
    ? { name, type, values: new Float64Array(rows).fill(NaN), missing: rows }
    : { name, type, codes: new Int32Array(rows).fill(-1), levels, missing: rows };
}

function readLabels(
  { target: name, classes, cuts }: Reading,
  found: PlacedColumn,
  format: Format,
  typing: TypingOptions,
): ReadRows['target'] {
  if (cuts) {
    try {
      const [{ column, strays }] = readNumbers(
        [{ reading: { name, type: 'numeric' }, found }],
        format,
        typing,
      );
      const classOf = (value: number) =>
        Number.isNaN(value) ? -1 : cuts.findLastIndex((cut) => cut <= value) + 1;
      return { labels: Int32Array.from(column.values, classOf), strays };
    } catch (error) {
      // A prediction does not need the target. What is not a number may still be the name of a class.
      if (!(error instanceof InputError)) throw error;
    }
  }
  const { column, strays } = readLevels({ name, type: 'nominal', levels: classes }, found.cells, isNoNumber);
  return { labels: column.codes.map((code) => (code < classes.length ? code : -1)), strays };
}

function readMatched(reading: Reading, matched: Matched, precedent: Precedent): ReadRows {
  const { grid, rows, blankRows, all, found } = matched;
  const typing = { precedent, notMissing: reading.options.notMissing };
  const numeric = reading.columns.flatMap((column) => {
    const input = found.get(column.name);
    const isNumber = column.type === 'numeric' || column.type === 'date';
    return input && isNumber ? [{ reading: column, found: input }] : [];
  });
  const numbers = readNumbers(numeric, grid.format, typing).values();
  const places = new Map(all.map(({ position }, place) => [position, place]));
  const columns = reading.columns.map((column) => {
    const { name, type, levels = [] } = column;
    const input = found.get(name);
    if (!input) return { column: blankColumn(column, rows), strays: NO_STRAYS, place: -1 };
    const place = places.get(input.position) ?? -1;
    if (type === 'text') return { column: readTexts(name, input.cells), strays: NO_STRAYS, place };
    if (type === 'nominal' || type === 'ordinal')
      return { ...readLevels({ name, type, levels }, input.cells), place };
    return { ...(numbers.next().value as ReadRows['columns'][number]), place };
  });
  const target = found.get(reading.target);
  return {
    rows,
    blankRows,
    columns,
    target: target ? readLabels(reading, target, grid.format, typing) : null,
    names: all.map(({ name, position }) => (grid.format.header === false ? name : grid.names[position])),
    async *spelledRows() {
      const isWhole = (row: Row) => row.length === all.length;
      for await (const batch of grid.rows())
        yield batch.map((row) => (isWhole(row) ? row : all.map(({ position }) => row[position])));
    },
    // The options that these name are those of the training file, so they would change nothing here.
    notices: grid.notices().map((notice) => ({ ...notice, options: undefined })),
  };
}

export async function readNewFile(source: Source, reading: Reading): Promise<ReadRows> {
  const matched = await matchFile(source, reading);
  return readMatched(reading, matched, precedentFor(matched.grid.format, reading));
}

export async function readRecords(
  records: readonly Record<string, unknown>[],
  reading: Reading,
): Promise<ReadRows> {
  const { grid, given } = gridOfRecords(records, reading);
  const matched = await matchGrid(grid, reading);
  async function* rows() {
    yield given;
  }
  return readMatched(reading, { ...matched, grid: { ...grid, rows } }, { decimal: '.', ...reading.format });
}
