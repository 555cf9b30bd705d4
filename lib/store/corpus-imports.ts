import { randomUUID } from 'node:crypto';
import type { ImportedAlgorithm } from '@/lib/corpus/imports';
import { sourceKey } from './corpus-entries';
import type { Client, OwnerId } from './database';

/** Oldest first. An heir can hold two of one name, so the later ones are numbered. */
export async function listImports(db: Client, ownerId: OwnerId) {
  const rows = await db.corpusImport.findMany({
    where: { ownerId },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
    select: { id: true, name: true, _count: { select: { scores: true } } },
  });
  const taken = new Set<string>();
  return rows.map(({ id, name: given, _count }) => {
    let name = given;
    for (let copy = 2; taken.has(name); copy++) name = `${given} ${copy}`;
    taken.add(name);
    return { id, name, datasets: _count.scores };
  });
}

export function readImportedScores(db: Client, ownerId: OwnerId) {
  return db.importedScore.findMany({ where: { import: { ownerId } }, omit: { entryId: true } });
}

/** Replaces the import with the id `replaced`. Scores on the owner's `entryIds` will go when those do. */
export async function saveImport(
  tx: Client,
  ownerId: OwnerId,
  { name, scores, replaced }: ImportedAlgorithm & { replaced?: string },
  entryIds: ReadonlySet<string>,
): Promise<void> {
  const id = randomUUID();
  if (replaced) await removeImport(tx, ownerId, replaced);
  await tx.corpusImport.createMany({ data: { id, ownerId, name } });
  await tx.importedScore.createMany({
    data: scores.map((score) => ({
      ...score,
      importId: id,
      entryId: entryIds.has(score.corpusId) ? score.corpusId : null,
    })),
  });
}

export async function removeImport(db: Client, ownerId: OwnerId, id: string): Promise<boolean> {
  return (await db.corpusImport.deleteMany({ where: { id, ownerId } })).count > 0;
}

/** What of a corpus does not follow its owner's datasets by itself. Without an heir, it is deleted. */
export async function passCorpusOn(tx: Client, ownerId: OwnerId, heirId?: string): Promise<void> {
  await (heirId
    ? tx.corpusImport.updateMany({ where: { ownerId }, data: { ownerId: heirId } })
    : tx.corpusImport.deleteMany({ where: { ownerId } }));
  await tx.corpusStudy.deleteMany({ where: { ownerId } });
  await tx.setting.deleteMany({ where: { key: sourceKey(ownerId) } });
}
