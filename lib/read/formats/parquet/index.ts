import {
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type FileMetaData,
  type ParquetReadOptions,
  type SchemaElement,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { InputError } from '@/lib/core/errors';
import type { Declared, Grid, GridOptions, Row } from '../../grid';
import { checkBytes, checkShape } from '../../limits';
import { tidyName } from '../../names';
import { annotationsOf } from './annotations';
import { holdsNumbers, spellerOf, timeStepOf } from './values';

const BATCH_CELLS = 100_000;

function damaged(): InputError {
  return new InputError(
    'damaged-file',
    'The Parquet file is damaged, cut short or encrypted. Export it again, as Parquet or CSV.',
  );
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

export async function openParquet(bytes: Buffer, gzipped: boolean, { asIs }: GridOptions): Promise<Grid> {
  const file = new Uint8Array(bytes).buffer;
  const { metadata, fields } = readMetadata(file);
  const names = fields.map(({ name }) => name);
  const annotations = annotationsOf(metadata, names);
  const spellers = fields.map((field, column) =>
    spellerOf(field, asIs ? undefined : (annotations[column].millisecondsEach ?? timeStepOf(field))),
  );

  async function read(
    options: Pick<ParquetReadOptions, 'columns' | 'rowStart' | 'rowEnd' | 'parsers' | 'onChunk'>,
  ): Promise<void> {
    try {
      await parquetRead({ file, metadata, compressors, ...options });
    } catch {
      throw damaged();
    }
  }

  /** Categories are stored first and in their order, as the column's dictionary, so they are decoded in that order. */
  async function orderedLevels(name: string): Promise<Declared | undefined> {
    const levels = new Set<string>();
    const stringFromBytes = (stored: Uint8Array) => {
      const level = Buffer.from(stored).toString().replaceAll('\0', '');
      levels.add(level);
      return level;
    };
    await read({ columns: [name], parsers: { stringFromBytes }, onChunk: () => {} });
    return levels.size > 0 ? { type: 'ordinal', levels: [...levels] } : undefined;
  }

  /** Column by column, because a million rows of boxed numbers would take ten times the memory. */
  async function readColumn(name: string, rowStart: number, rowEnd: number): Promise<unknown[]> {
    const chunks: { rowStart: number; columnData: ArrayLike<unknown> }[] = [];
    await read({ columns: [name], rowStart, rowEnd, onChunk: (chunk) => chunks.push(chunk) });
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

  const declared: Grid['declared'] = [];
  for (const [column, { isOrdered }] of annotations.entries())
    if (isOrdered && !asIs) declared[column] = await orderedLevels(names[column]);
  const indexColumns = names.filter((_, column) => annotations[column].isIndex).map(tidyName);
  return {
    format: { kind: 'parquet', gzipped, ...(indexColumns.length > 0 && { indexColumns }) },
    names,
    declared,
    isStoredNumber: (column) => holdsNumbers(fields[column]),
    expectedRows: Number(metadata.num_rows),
    rows,
    notices: () => [],
  };
}
