import {
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type FileMetaData,
  type SchemaElement,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { InputError } from '@/lib/core/errors';
import { spellDate } from '../cells/dates';
import type { Grid, Row } from '../grid';
import { checkBytes, checkShape } from '../limits';
import { tidyName } from '../names';

const BATCH_CELLS = 100_000;

function damaged(): InputError {
  return new InputError(
    'damaged-file',
    'The Parquet file is damaged, cut short or encrypted. Export it again, as Parquet or CSV.',
  );
}

/** The shortest decimal that is the same 32-bit number, so that 5.1 is not 5.099999904632568. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = +value.toPrecision(digits);
    if (Math.fround(short) === value) return short;
  }
  return +value.toPrecision(9);
}

function spellerOf({ type, converted_type, logical_type }: SchemaElement): (cell: unknown) => string {
  const isDecimal = converted_type === 'DECIMAL' || logical_type?.type === 'DECIMAL';
  return (cell) => {
    if (cell === null || cell === undefined) return '';
    if (typeof cell === 'number') {
      if (Number.isNaN(cell)) return '';
      return String(type === 'FLOAT' ? shortestFloat(cell) : isDecimal ? +cell.toPrecision(15) : cell);
    }
    if (cell instanceof Date) return spellDate(cell);
    if (cell instanceof Uint8Array) return Buffer.from(cell).toString('hex');
    if (typeof cell !== 'object') return String(cell).replaceAll('\0', '');
    return JSON.stringify(cell, (_, value) => (typeof value === 'bigint' ? String(value) : value));
  };
}

function readMetadata(file: ArrayBuffer): { metadata: FileMetaData; fields: SchemaElement[] } {
  try {
    const metadata = parquetMetadata(file);
    const rows = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
    const fields = parquetSchema(metadata).children.map(({ element }) => element);
    const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
    checkShape(rows, fields.length);
    checkBytes(
      chunks.reduce((sum, chunk) => sum + Number(chunk.meta_data?.total_uncompressed_size ?? 0), 0),
      true,
    );
    if (fields.length === 0 || rows !== Number(metadata.num_rows)) throw damaged();
    return { metadata, fields };
  } catch (error) {
    throw error instanceof InputError ? error : damaged();
  }
}

/** pandas lists an index by name, unless it is a plain range, which it does not store. */
function indexColumnsOf({ key_value_metadata: entries }: FileMetaData, names: string[]): string[] {
  try {
    const { index_columns: index } = JSON.parse(entries?.find(({ key }) => key === 'pandas')?.value ?? '{}');
    return names.filter((name) => index?.includes(name)).map(tidyName);
  } catch {
    return [];
  }
}

export function openParquet(bytes: Buffer, gzipped: boolean): Grid {
  const file = new Uint8Array(bytes).buffer;
  const { metadata, fields } = readMetadata(file);
  const spellers = fields.map(spellerOf);

  /** Column by column, because a million rows of boxed numbers would take ten times the memory. */
  async function readColumn(name: string, rowStart: number, rowEnd: number): Promise<unknown[]> {
    const chunks: { rowStart: number; columnData: ArrayLike<unknown> }[] = [];
    try {
      await parquetRead({
        file,
        metadata,
        compressors,
        columns: [name],
        rowStart,
        rowEnd,
        onChunk: (chunk) => chunks.push(chunk),
      });
    } catch {
      throw damaged();
    }
    const cells = chunks
      .sort((a, b) => a.rowStart - b.rowStart)
      .flatMap(({ columnData }) => Array.from(columnData));
    if (cells.length !== rowEnd - rowStart) throw damaged();
    return cells;
  }

  async function* rows(): AsyncGenerator<Row[]> {
    const batchRows = Math.ceil(BATCH_CELLS / fields.length);
    let groupStart = 0;
    for (const group of metadata.row_groups) {
      const length = Number(group.num_rows);
      if (length === 0) continue;
      const columns: unknown[][] = [];
      for (const { name } of fields) columns.push(await readColumn(name, groupStart, groupStart + length));
      for (let start = 0; start < length; start += batchRows) {
        yield Array.from({ length: Math.min(batchRows, length - start) }, (_, row) =>
          columns.map((cells, column) => spellers[column](cells[start + row])),
        );
      }
      groupStart += length;
    }
  }

  const names = fields.map(({ name }) => name);
  const indexColumns = indexColumnsOf(metadata, names);
  return {
    format: { kind: 'parquet', gzipped, ...(indexColumns.length > 0 && { indexColumns }) },
    names,
    expectedRows: Number(metadata.num_rows),
    rows,
    notices: () => [],
  };
}
