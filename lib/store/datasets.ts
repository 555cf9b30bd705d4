import type { Client, OwnerId } from './database';

/** What a job needs in order to read a dataset's file. */
export interface StoredFile {
  datasetId: string;
  fileName: string;
  bytes: number;
}

/** The condition of every query made for a person: theirs, and completely uploaded. */
export function visibleTo(ownerId: OwnerId) {
  return { ownerId, uploadingAt: null };
}

export const FILE_FIELDS = { id: true, fileName: true, bytes: true } as const;

export function fileOf(row: { id: string; fileName: string; bytes: bigint }): StoredFile {
  return { datasetId: row.id, fileName: row.fileName, bytes: Number(row.bytes) };
}

/** Postgres text can hold neither NUL nor half of a surrogate pair. */
export function storableName(name: string): string {
  return name.replace(/\0|\p{Surrogate}/gu, '\uFFFD');
}

export async function findFile(db: Client, ownerId: OwnerId, id: string): Promise<StoredFile | null> {
  const row = await db.dataset.findFirst({ where: { id, ...visibleTo(ownerId) }, select: FILE_FIELDS });
  return row && fileOf(row);
}

export async function renameDataset(
  db: Client,
  ownerId: OwnerId,
  id: string,
  name: string,
): Promise<boolean> {
  const where = { id, ...visibleTo(ownerId) };
  return (await db.dataset.updateMany({ where, data: { name: storableName(name) } })).count > 0;
}

export async function deleteDataset(db: Client, ownerId: OwnerId, id: string): Promise<boolean> {
  return (await db.dataset.deleteMany({ where: { id, ...visibleTo(ownerId) } })).count > 0;
}
