// What pandas and Arrow note in a Parquet file beyond Parquet's own types. A note that cannot be read is passed over.
import { tableFromIPC, Type, type Field } from '@uwdata/flechette';
import type { FileMetaData } from 'hyparquet';

/** In the order of Arrow's time units. */
const MILLISECONDS = [1000, 1, 1e-3, 1e-6];

export interface Annotation {
  isIndex: boolean;
  isOrdered: boolean;
  /** Set for a duration, which Parquet stores as a plain integer. */
  millisecondsEach: number | undefined;
}

function noteOf<T>(metadata: FileMetaData, key: string, parse: (text: string) => T[]): T[] {
  const text = metadata.key_value_metadata?.find((entry) => entry.key === key)?.value;
  try {
    return text ? [...parse(text)] : [];
  } catch {
    return [];
  }
}

export function annotationsOf(metadata: FileMetaData, names: string[]): Annotation[] {
  // An index that is a plain range is not stored, and is listed by its ends.
  const index = new Set(noteOf<unknown>(metadata, 'pandas', (text) => JSON.parse(text).index_columns));
  const fields = noteOf<Field>(metadata, 'ARROW:schema', (text) => {
    return tableFromIPC(new Uint8Array(Buffer.from(text, 'base64'))).schema.fields;
  });
  const types = new Map(fields.map(({ name, type }) => [name, type]));
  return names.map((name) => {
    const type = types.get(name);
    return {
      isIndex: index.has(name),
      isOrdered: type?.typeId === Type.Dictionary && type.ordered,
      millisecondsEach: type?.typeId === Type.Duration ? MILLISECONDS[type.unit] : undefined,
    };
  });
}
