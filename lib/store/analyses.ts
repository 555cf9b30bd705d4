import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Candidate, Description, Overview } from '@/lib/analysis/report';
import type { Metric } from '@/lib/evaluation/types';
import type { Prisma, Stage } from '@/lib/generated/prisma/client';
import type { MetaFeatures } from '@/lib/measures/types';
import type { Recommendation } from '@/lib/recommend/types';
import type { Client, OwnerId } from './database';
import { FILE_FIELDS, fileOf, type StoredFile, visibleTo } from './datasets';
import { type Failure, parseDocument } from './documents';
import { addResults, closeUnfinishedResults, UNFINISHED } from './results';

export interface Brief {
  target: string;
  metric: Metric;
  rows: number;
  metaFeatures: MetaFeatures;
}

export interface Estimate extends Candidate {
  seconds: number;
}

/** What the first step of an analysis finds. */
export interface Findings {
  description: Description;
  recommendation: Recommendation;
  estimates: Estimate[];
  /** Gzipped JSON. */
  profiles: Uint8Array<ArrayBuffer>;
}

export interface StoredAnalysis {
  id: string;
  file: StoredFile;
  stage: Stage;
  options: AnalysisOptions;
  /** Of the release that described it. */
  engineVersion: string;
}

const IN_PREPARATION: Stage[] = ['queued', 'preparing'];
/** A cancelled or failed analysis takes no more findings. */
const isLive = (id: string) => ({ id, stage: { in: [...IN_PREPARATION, 'prepared' as const] } });

export async function createAnalysis(
  tx: Client,
  analysis: { id: string; datasetId: string; options: AnalysisOptions; engineVersion: string },
  candidates: Candidate[],
): Promise<void> {
  await tx.analysis.createMany({ data: { ...analysis, options: JSON.stringify(analysis.options) } });
  await addResults(tx, analysis.id, candidates);
}

const ANALYSIS_FIELDS = {
  id: true,
  stage: true,
  options: true,
  engineVersion: true,
  dataset: { select: FILE_FIELDS },
} as const;

function analysisOf(row: Prisma.AnalysisGetPayload<{ select: typeof ANALYSIS_FIELDS }>): StoredAnalysis {
  const { id, stage, engineVersion } = row;
  return { id, stage, engineVersion, file: fileOf(row.dataset), options: parseDocument(row.options) };
}

export async function findAnalysis(db: Client, ownerId: OwnerId, id: string): Promise<StoredAnalysis | null> {
  const row = await db.analysis.findFirst({
    where: { id, dataset: visibleTo(ownerId) },
    select: ANALYSIS_FIELDS,
  });
  return row && analysisOf(row);
}

export interface JobInput extends StoredAnalysis {
  overview: Overview;
}

/** For the jobs of a described analysis, which act for the owner. Null once it is cancelled, failed or deleted. */
export async function findJobInput(db: Client, id: string): Promise<JobInput | null> {
  const row = await db.analysis.findFirst({
    where: isLive(id),
    select: { ...ANALYSIS_FIELDS, description: true },
  });
  return row?.description ? { ...analysisOf(row), overview: parseDocument(row.description) } : null;
}

/** How far the preparation has come, or null when nothing is left to do. */
export async function beginPreparing(db: Client, id: string) {
  const [row] = await db.analysis.updateManyAndReturn({
    where: isLive(id),
    data: { stage: 'preparing' },
    omit: { profiles: true },
    include: { dataset: { select: FILE_FIELDS } },
  });
  if (!row) return null;
  return {
    file: fileOf(row.dataset),
    options: parseDocument<AnalysisOptions>(row.options),
    description: parseDocument<Description>(row.description),
    estimates: parseDocument<Estimate[]>(row.estimates),
    recommendation: parseDocument<Recommendation>(row.recommendation),
    recommended: row.recommended,
  };
}

export async function saveFindings(
  db: Client,
  id: string,
  findings: Findings,
  recommended: boolean,
): Promise<void> {
  const { dataset, evaluation, metaFeatures, engineVersion } = findings.description;
  const brief: Brief = {
    target: dataset.target,
    metric: evaluation.metric,
    rows: dataset.rows,
    metaFeatures,
  };
  await db.analysis.updateMany({
    where: { ...isLive(id), brief: null },
    data: {
      engineVersion,
      brief: JSON.stringify(brief),
      description: JSON.stringify(findings.description),
      estimates: JSON.stringify(findings.estimates),
      profiles: findings.profiles,
      recommendation: JSON.stringify(findings.recommendation),
      recommended,
    },
  });
}

export async function saveRecommendation(
  db: Client,
  id: string,
  recommendation: Recommendation,
): Promise<void> {
  const data = { recommendation: JSON.stringify(recommendation), recommended: true };
  await db.analysis.updateMany({ where: isLive(id), data });
}

export async function finishPreparing(db: Client, id: string): Promise<void> {
  await db.analysis.updateMany({ where: { id, stage: 'preparing' }, data: { stage: 'prepared' } });
}

export async function failAnalysis(tx: Client, id: string, failure: Failure): Promise<void> {
  const data = { stage: 'failed' as const, error: JSON.stringify(failure) };
  const { count } = await tx.analysis.updateMany({ where: isLive(id), data });
  if (count > 0) await closeUnfinishedResults(tx, id);
}

const HAS_WORK_LEFT = {
  OR: [{ stage: { in: IN_PREPARATION } }, { results: { some: { status: { in: UNFINISHED } } } }],
};

/** Finished results stay, and an analysis that is already over stays as it is. */
export async function cancelAnalysis(tx: Client, id: string): Promise<void> {
  const { count } = await tx.analysis.updateMany({
    where: { id, ...HAS_WORK_LEFT },
    data: { stage: 'cancelled' },
  });
  if (count > 0) await closeUnfinishedResults(tx, id);
}

/** Puts an analysis back into preparation, with new options. */
export async function reopenAnalysis(tx: Client, id: string, options: AnalysisOptions): Promise<void> {
  await tx.analysis.updateMany({
    where: { id },
    data: { stage: 'preparing', options: JSON.stringify(options) },
  });
}

/** Everybody's, since they share one queue. */
export async function countUnfinishedAnalyses(db: Client): Promise<number> {
  const [{ count }] = await db.$queryRaw<{ count: number }[]>`
    select count(distinct analysis_id)::int as count from results
    where status in ('waiting', 'queued', 'running')`;
  return count;
}

export async function readProfiles(db: Client, ownerId: OwnerId, id: string) {
  return db.analysis.findFirst({ where: { id, dataset: visibleTo(ownerId) }, select: { profiles: true } });
}
