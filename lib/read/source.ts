import { createReadStream, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { InputError, messageOf } from '@/lib/core/errors';
import type { Source } from '@/lib/table/types';

const REASONS = new Map([
  ['ENOENT', 'there is no such file'],
  ['EISDIR', 'it is a folder, not a file'],
  ['EACCES', 'you have no permission to read it'],
]);

export function unreadable(path: string, error: unknown): InputError {
  const reason = REASONS.get((error as NodeJS.ErrnoException).code ?? '') ?? messageOf(error);
  return new InputError('unreadable-file', `Cannot read ${path}: ${reason}.`);
}

export function fileSource(path: string, name = basename(path)): Source {
  // A pipe gives its bytes only once, and a source is opened several times.
  let piped: Promise<Uint8Array> | undefined;
  return {
    name,
    get size() {
      try {
        return statSync(path).size;
      } catch (error) {
        throw unreadable(path, error);
      }
    },
    async *open() {
      try {
        if (statSync(path).isFile()) yield* createReadStream(path, { highWaterMark: 1 << 20 });
        else yield await (piped ??= readFile(path));
      } catch (error) {
        throw unreadable(path, error);
      }
    },
  };
}

export function bytesSource(name: string, bytes: Uint8Array): Source {
  return {
    name,
    size: bytes.length,
    async *open() {
      yield bytes;
    },
  };
}
