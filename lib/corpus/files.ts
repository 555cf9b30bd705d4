import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError, messageOf } from '@/lib/core/errors';
import type { ManifestEntry } from './manifest';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A reader, or a build that resumes, finds the old content or the new and never half of it. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.partial`, content);
  await rename(`${path}.partial`, path);
}

function verified(entry: ManifestEntry, bytes: Uint8Array, origin: string): Uint8Array {
  if (sha256(bytes) === entry.sha256) return bytes;
  throw new InputError('checksum', `${origin} does not match the manifest's checksum, so it was not used.`);
}

async function download(entry: ManifestEntry): Promise<Uint8Array> {
  try {
    const response = await fetch(entry.url, { signal: AbortSignal.timeout(300_000) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new InputError(
      'download',
      `Could not download ${entry.url} (${messageOf(error)}). Try again, or use --from.`,
    );
  }
}

/** The dataset's file, checked against the manifest: from the local folder if one is given, else downloaded once. */
export async function obtainFile(
  entry: ManifestEntry,
  folders: { from?: string; cache: string },
): Promise<Uint8Array> {
  if (folders.from) {
    const path = join(folders.from, entry.file);
    const stored = await readFile(path);
    return verified(
      entry,
      path.endsWith('.gz') && !entry.url.endsWith('.gz') ? gunzipSync(stored) : stored,
      path,
    );
  }
  const path = join(folders.cache, 'downloads', entry.sha256);
  if (existsSync(path)) return verified(entry, await readFile(path), path);
  const bytes = verified(entry, await download(entry), entry.url);
  await writeWhole(path, bytes);
  return bytes;
}
