import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Client, Database, OwnerId } from './database';
import { storableName, type StoredFile } from './datasets';

/** Small enough that no query holds up the embedded database's one connection. */
const CHUNK_BYTES = 1 << 20;
const HEARTBEAT_MS = 10_000;
/** An upload that has been silent for this long belongs to a process that died. */
export const ABANDONED_AFTER_MS = 6 * HEARTBEAT_MS;

export const gzip = promisify(zlib.gzip);
export const gunzip = promisify(zlib.gunzip);

export async function* inChunks(body: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of body) {
    parts.push(part);
    size += part.length;
    if (size < CHUNK_BYTES) continue;
    const joined = Buffer.concat(parts);
    for (; size >= CHUNK_BYTES; size -= CHUNK_BYTES) yield joined.subarray(-size).subarray(0, CHUNK_BYTES);
    parts = [joined.subarray(joined.length - size)];
  }
  if (size > 0) yield Buffer.concat(parts);
}

/** Stores the chunks, compressing each while the one before it is being written. Returns the file's size. */
async function writeChunks(db: Client, datasetId: string, body: AsyncIterable<Uint8Array>): Promise<number> {
  let bytes = 0;
  let position = 0;
  let writing: Promise<unknown> = Promise.resolve();
  for await (const chunk of inChunks(body)) {
    const [gzipped] = await Promise.all([gzip(chunk, { level: 1 }), writing]);
    writing = Promise.resolve(db.chunk.createMany({ data: { datasetId, position: position++, gzipped } }));
    // It is awaited after the next chunk arrives, and may fail before then.
    writing.catch(() => {});
    bytes += chunk.length;
  }
  await writing;
  return bytes;
}

/**
 * Stores a file as a dataset. Nobody sees it before the last transaction, in which `alongside` runs too.
 * On any failure its rows are removed.
 */
export async function storeFile(
  { prisma }: Database,
  upload: { id: string; ownerId: OwnerId; name: string; body: AsyncIterable<Uint8Array> },
  alongside: (tx: Client, file: StoredFile) => Promise<void>,
): Promise<StoredFile> {
  const { id, ownerId } = upload;
  const name = storableName(upload.name);
  const unfinished = { id, uploadingAt: { not: null } };
  await prisma.dataset.createMany({
    data: { id, ownerId, name, fileName: name, bytes: 0, uploadingAt: new Date() },
  });
  const heartbeat = setInterval(() => {
    prisma.dataset.updateMany({ where: unfinished, data: { uploadingAt: new Date() } }).catch(() => {});
  }, HEARTBEAT_MS);
  try {
    const bytes = await writeChunks(prisma, id, upload.body);
    const file = { datasetId: id, fileName: name, bytes };
    await prisma.$transaction(async (tx) => {
      await tx.dataset.update({ where: { id }, data: { bytes, uploadingAt: null }, select: { id: true } });
      await alongside(tx, file);
    });
    return file;
  } catch (error) {
    // Where the database is what failed, `deleteAbandonedUploads` does this later.
    await prisma.dataset.deleteMany({ where: unfinished }).catch(() => {});
    throw error;
  } finally {
    clearInterval(heartbeat);
  }
}

export async function* readFile(db: Client, { datasetId, bytes }: StoredFile): AsyncGenerator<Buffer> {
  for (let position = 0, read = 0; read < bytes; position++) {
    const where = { datasetId_position: { datasetId, position } };
    const { gzipped } = await db.chunk.findUniqueOrThrow({ where, select: { gzipped: true } });
    const chunk = await gunzip(gzipped);
    read += chunk.length;
    yield chunk;
  }
}

export async function deleteAbandonedUploads(db: Client, silentSince: Date): Promise<number> {
  return (await db.dataset.deleteMany({ where: { uploadingAt: { lte: silentSince } } })).count;
}
