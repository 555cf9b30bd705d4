// The analyses that people have added to their corpus. An entry's owner is its dataset's.
import { randomUUID } from 'node:crypto';
import type { AnalysisOptions } from '@/lib/analysis/options';
import type { CorpusRecord } from '@/lib/corpus/task';
import { CORPUS_SOURCES, type CorpusSource } from '@/lib/recommend/types';
import type { Brief } from './analyses';
import type { Client, OwnerId } from './database';
import { FILE_FIELDS, fileOf, visibleTo } from './datasets';
import { parseDocument } from './documents';

const ownedBy = (ownerId: OwnerId) => ({ analysis: { dataset: visibleTo(ownerId) } });

/** Without their records. Oldest first. */
export async function listEntries(db: Client, ownerId: OwnerId) {
  const rows = await db.corpusEntry.findMany({
    where: ownedBy(ownerId),
    orderBy: [{ createdAt: 'asc' }, { analysisId: 'asc' }],
    omit: { record: true },
    include: { analysis: { select: { brief: true, dataset: { select: { id: true, name: true } } } } },
  });
  return rows.map(({ analysisId, version, revisions, error, analysis: { brief, dataset } }) => ({
    ...{ id: analysisId, datasetId: dataset.id, name: dataset.name, version, revisions },
    target: parseDocument<Brief>(brief)?.target ?? '',
    error: parseDocument<string>(error),
  }));
}

export type EntryOutline = Awaited<ReturnType<typeof listEntries>>[number];

export async function readRecords(db: Client, ownerId: OwnerId): Promise<Map<string, CorpusRecord>> {
  const rows = await db.corpusEntry.findMany({
    where: ownedBy(ownerId),
    select: { analysisId: true, record: true },
  });
  return new Map(
    rows.flatMap(({ analysisId, record }) =>
      record ? [[analysisId, parseDocument<CorpusRecord>(record)]] : [],
    ),
  );
}

/** Says whether there is work to do: for a new entry, or one that failed. */
export async function addEntry(tx: Client, analysisId: string): Promise<boolean> {
  const created = await tx.corpusEntry.createMany({ data: { analysisId }, skipDuplicates: true });
  const revived = await tx.corpusEntry.updateMany({
    where: { analysisId, error: { not: null } },
    data: { error: null, revisions: '' },
  });
  return created.count + revived.count > 0;
}

export async function removeEntry(db: Client, ownerId: OwnerId, analysisId: string): Promise<boolean> {
  return (await db.corpusEntry.deleteMany({ where: { analysisId, ...ownedBy(ownerId) } })).count > 0;
}

/** For jobs, which act for the owner. Null where the entry is gone or up to date. */
export async function findEntryWork(db: Client, analysisId: string, revisions: string) {
  const row = await db.corpusEntry.findFirst({
    where: { analysisId, revisions: { not: revisions } },
    select: { record: true, analysis: { select: { options: true, dataset: { select: FILE_FIELDS } } } },
  });
  return (
    row && {
      known: parseDocument<CorpusRecord>(row.record) ?? undefined,
      options: parseDocument<AnalysisOptions>(row.analysis.options),
      file: fileOf(row.analysis.dataset),
    }
  );
}

/** Everybody's entries that an earlier engine finished. They lose that mark, so they are found only once. */
export async function takeOutdatedEntries(tx: Client, revisions: string) {
  const rows = await tx.corpusEntry.updateManyAndReturn({
    where: { revisions: { notIn: ['', revisions] } },
    data: { revisions: '', error: null },
    select: { analysisId: true, analysis: { select: { datasetId: true } } },
  });
  return rows.map(({ analysisId, analysis }) => ({ entryId: analysisId, datasetId: analysis.datasetId }));
}

/** `revisions` marks the work as over. False if the entry is gone. */
export async function saveEntry(
  db: Client,
  analysisId: string,
  { record, error, revisions }: { record?: CorpusRecord; error?: string; revisions?: string },
): Promise<boolean> {
  const data = {
    record: JSON.stringify(record),
    version: record && randomUUID(),
    error: JSON.stringify(error),
    revisions,
  };
  return (await db.corpusEntry.updateMany({ where: { analysisId }, data })).count > 0;
}

export const sourceKey = (ownerId: OwnerId) => `corpus-source:${ownerId ?? ''}`;

export async function readSource(db: Client, ownerId: OwnerId): Promise<CorpusSource> {
  const row = await db.setting.findUnique({ where: { key: sourceKey(ownerId) } });
  return CORPUS_SOURCES.find((source) => source === row?.value) ?? 'both';
}

export async function saveSource(db: Client, ownerId: OwnerId, value: CorpusSource): Promise<void> {
  const key = sourceKey(ownerId);
  await db.setting.upsert({ where: { key }, create: { key, value }, update: { value } });
}

export async function findOwner(db: Client, datasetId: string): Promise<{ ownerId: OwnerId } | null> {
  return db.dataset.findUnique({ where: { id: datasetId }, select: { ownerId: true } });
}
