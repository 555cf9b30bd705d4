import type { Candidate } from '@/lib/analysis/report';
import type { ModelSummary } from '@/lib/model/types';
import type { Client, OwnerId } from './database';
import { storableName, visibleTo } from './datasets';
import { parseDocument } from './documents';
import { inChunks } from './files';

/** What is needed to predict with a model. */
export interface ModelHandle {
  id: string;
  bytes: number;
  threshold: number | null;
}

export interface StoredModel extends ModelHandle {
  fileName: string;
  createdAt: Date;
  summary: ModelSummary;
  /** Null for an uploaded model. */
  origin: { datasetId: string; analysisId: string } | null;
}

function ownedBy(ownerId: OwnerId) {
  const mine = [{ analysisId: null, ownerId }, { analysis: { dataset: visibleTo(ownerId) } }];
  return { summary: { not: null }, OR: mine };
}

async function findModels(
  db: Client,
  where: ReturnType<typeof ownedBy> & { id?: string; analysisId?: null },
): Promise<StoredModel[]> {
  const include = { analysis: { select: { id: true, datasetId: true } } };
  const rows = await db.model.findMany({ where, include, orderBy: { createdAt: 'desc' } });
  return rows.map(({ id, bytes, threshold, fileName, createdAt, summary, analysis }) => ({
    id,
    bytes: Number(bytes),
    threshold,
    fileName,
    createdAt,
    summary: { ...parseDocument<ModelSummary>(summary ?? ''), threshold },
    origin: analysis && { datasetId: analysis.datasetId, analysisId: analysis.id },
  }));
}

export async function findModel(db: Client, ownerId: OwnerId, id: string): Promise<StoredModel | null> {
  return (await findModels(db, { id, ...ownedBy(ownerId) })).at(0) ?? null;
}

/** Newest first. */
export function listUploadedModels(db: Client, ownerId: OwnerId): Promise<StoredModel[]> {
  return findModels(db, { analysisId: null, ...ownedBy(ownerId) });
}

/** One light query, since it stands before every prediction. */
export async function findModelHandle(db: Client, ownerId: OwnerId, id: string): Promise<ModelHandle | null> {
  const select = { id: true, bytes: true, threshold: true };
  const row = await db.model.findFirst({ where: { id, ...ownedBy(ownerId) }, select });
  return row && { ...row, bytes: Number(row.bytes) };
}

export interface AnalysisModels {
  /** How many of its results are done. */
  done: number;
  /** An untuned result is still to come. */
  isRunning: boolean;
  models: (ModelHandle & Candidate)[];
}

/** Likewise one query. Null if there is no such analysis. */
export async function findModelsOf(
  db: Client,
  ownerId: OwnerId,
  analysisId: string,
): Promise<AnalysisModels | null> {
  const rows = await db.$queryRaw<AnalysisModels[]>`
    select
      (select count(*)::int from results where analysis_id = a.id and status = 'done') as done,
      exists (select from results where analysis_id = a.id and not tuned
        and status in ('waiting', 'queued', 'running')) as "isRunning",
      (select coalesce(json_agg(m), '[]') from (select id, bytes, threshold, algorithm, tuned from models
        where analysis_id = a.id and summary is not null) m) as models
    from analyses a join datasets d on d.id = a.dataset_id
    where a.id = ${analysisId}::uuid and d.owner_id is not distinct from ${ownerId}::text`;
  return rows.at(0) ?? null;
}

export interface NewModel {
  id: string;
  fileName: string;
  summary: ModelSummary;
  place: { analysisId: string } | { ownerId: OwnerId };
}

/** Nobody sees it before its last chunk is stored. False if its result has a model already, or has been deleted. */
export async function storeModel(
  db: Client,
  { id, fileName, summary, place }: NewModel,
  body: AsyncIterable<Uint8Array>,
): Promise<boolean> {
  try {
    await db.model.createMany({ data: { id, fileName: storableName(fileName), ...place } });
    let [position, bytes] = [0, 0];
    for await (const chunk of inChunks(body)) {
      await db.modelChunk.createMany({
        data: { modelId: id, position: position++, bytes: new Uint8Array(chunk) },
      });
      bytes += chunk.length;
    }
    const { algorithm, tuned, threshold } = summary;
    const result = 'analysisId' in place && { algorithm, tuned };
    const data = { ...result, bytes, threshold, summary: JSON.stringify(summary) };
    return (await db.model.updateMany({ where: { id }, data })).count > 0;
  } catch (error) {
    // Where the database is what failed, `deleteAbandonedModels` does this later.
    await db.model.deleteMany({ where: { id } }).catch(() => {});
    // Prisma's codes for a unique constraint and a foreign key.
    if (['P2002', 'P2003'].includes((error as { code?: string }).code ?? '')) return false;
    throw error;
  }
}

/** It ends early if the model is deleted meanwhile. */
export async function* readModelFile(db: Client, modelId: string): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; position++) {
    const chunk = await db.modelChunk.findUnique({ where: { modelId_position: { modelId, position } } });
    if (!chunk) return;
    yield chunk.bytes;
  }
}

export async function saveThreshold(db: Client, id: string, threshold: number | null): Promise<void> {
  await db.model.updateMany({ where: { id }, data: { threshold } });
}

export async function deleteModel(db: Client, ownerId: OwnerId, id: string): Promise<boolean> {
  return (await db.model.deleteMany({ where: { id, ...ownedBy(ownerId) } })).count > 0;
}

export async function modelIdsOf(db: Client, datasetId: string): Promise<string[]> {
  return (await db.model.findMany({ where: { analysis: { datasetId } }, select: { id: true } })).map(
    ({ id }) => id,
  );
}

export async function deleteAbandonedModels(db: Client, begunBefore: Date): Promise<number> {
  return (await db.model.deleteMany({ where: { summary: null, createdAt: { lte: begunBefore } } })).count;
}
