// Studies of a person's own corpus, kept until it changes.
import type { Studied } from '@/lib/studies/evidence-types';
import type { Client, OwnerId } from './database';
import { parseDocument } from './documents';

export async function readStudy<Found>(db: Client, id: string): Promise<Studied<Found> | null> {
  const row = await db.corpusStudy.findUnique({ where: { id } });
  return row && (parseDocument<Studied<Found>>(row.outcome) ?? { computing: true });
}

/** Says whether it is new. The owner's studies of other versions go. */
export async function beginStudy(
  tx: Client,
  study: { id: string; ownerId: OwnerId; version: string },
): Promise<boolean> {
  await tx.corpusStudy.deleteMany({ where: { ownerId: study.ownerId, version: { not: study.version } } });
  return (await tx.corpusStudy.createMany({ data: study, skipDuplicates: true })).count > 0;
}

/** Without an outcome it is dropped. */
export async function endStudy(db: Client, id: string, outcome?: Studied<unknown>): Promise<void> {
  await (outcome
    ? db.corpusStudy.updateMany({ where: { id }, data: { outcome: JSON.stringify(outcome) } })
    : db.corpusStudy.deleteMany({ where: { id } }));
}
