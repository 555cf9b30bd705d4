import { fileURLToPath } from 'node:url';
import Papa from 'papaparse';
import { InputError } from '@/lib/core/errors';
import { bytesSource, fileSource } from '@/lib/read/source';
import type { Source } from '@/lib/table/types';

/** A file in any format that is read, by its path or its bytes; or an object for each row. */
export type Rows = string | URL | Uint8Array | readonly Record<string, unknown>[];

export const pathOf = (file: string | URL) => (typeof file === 'string' ? file : fileURLToPath(file));

export function sourceOf(rows: Rows): Source {
  if (typeof rows === 'string' || rows instanceof URL) return fileSource(pathOf(rows));
  if (rows instanceof Uint8Array) return bytesSource('table', rows);
  if (!Array.isArray(rows))
    throw new InputError('bad-rows', 'Give a path, the bytes of a file, or an array of objects.');
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  return bytesSource('table', Buffer.from(Papa.unparse(rows, { columns })));
}
