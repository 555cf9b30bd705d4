import { closeSync, fstatSync, fsyncSync, openSync, statSync } from 'node:fs';

/** Windows cannot flush a folder, and nor can some network file systems. Postgres passes over the same errors. */
const FOLDER_REFUSALS = ['EPERM', 'EISDIR', 'EINVAL', 'EBADF'];

/** Forces a file, or a folder's list of names, onto the disk. */
export function flush(descriptor: number): void {
  try {
    fsyncSync(descriptor);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!FOLDER_REFUSALS.includes(code) || !fstatSync(descriptor).isDirectory()) throw error;
  }
}

export function flushPath(path: string): void {
  // Windows flushes only a file that is open for writing.
  const descriptor = openSync(path, statSync(path).isDirectory() ? 'r' : 'r+');
  try {
    flush(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
