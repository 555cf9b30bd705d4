import { closeSync, fsyncSync, openSync } from 'node:fs';

/** Forces a file, or a folder's list of names, onto the disk. */
export function flushPath(path: string): void {
  // Windows flushes nothing that is opened for reading, and cannot open a folder for writing.
  if (process.platform === 'win32') return;
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
