import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Description, DoneResult, Result } from '@/lib/analysis/report';
import type { ResultStatus, Stage } from '@/lib/generated/prisma/enums';
import type { Recommendation } from '@/lib/recommend/types';
import type { Brief } from './analyses';
import type { Client, OwnerId } from './database';
import { visibleTo } from './datasets';
import { type Failure, parseDocument } from './documents';
import { UNFINISHED } from './results';
import { IN_REPORT_ORDER, type Winner, winnerAmong, winnersOf } from './winners';

export type AnalysisStatus = 'queued' | 'running' | 'done' | 'failed' | 'cancelled';

export interface AnalysisOutline {
  id: string;
  createdAt: Date;
  status: AnalysisStatus;
  options: AnalysisOptions;
  brief: Brief | null;
  best: Winner | null;
}

export interface DatasetOutline {
  id: string;
  name: string;
  createdAt: Date;
  bytes: number;
  /** Newest first. */
  analyses: AnalysisOutline[];
}

export interface AnalysisContents {
  status: AnalysisStatus;
  description: Description | null;
  recommendation: Recommendation | null;
  error: Failure | null;
  best: AnalysisOutline['best'];
  results: Result[];
}

/**
 * Derived, not stored, so that workers finishing together have no "last one" to agree on. Tuning is an extra: an
 * analysis is cancelled if an algorithm never ran with its default settings, and done if only tuning was stopped.
 */
function statusOf(stage: Stage, results: { tuned: boolean; status: ResultStatus }[]): AnalysisStatus {
  if (stage === 'queued' || stage === 'failed') return stage;
  if (stage === 'preparing' || results.some(({ status }) => UNFINISHED.includes(status))) return 'running';
  return results.some(({ tuned, status }) => !tuned && status === 'cancelled') ? 'cancelled' : 'done';
}

/**
 * A person's datasets, newest first; or only the one with this id. The winner of an analysis that the caller
 * goes on to read in full is not looked up.
 */
export async function outlineDatasets(
  db: Client,
  ownerId: OwnerId,
  id?: string,
  isReadInFull: (analysis: { id: string }, place: number) => boolean = () => false,
): Promise<DatasetOutline[]> {
  const results = { select: { tuned: true, status: true } };
  const rows = await db.dataset.findMany({
    where: { id, ...visibleTo(ownerId) },
    orderBy: { createdAt: 'desc' },
    include: {
      analyses: {
        orderBy: { createdAt: 'desc' },
        select: { id: true, createdAt: true, stage: true, options: true, brief: true, results },
      },
    },
  });
  const counted = rows.flatMap(({ analyses }) =>
    analyses.map(({ id, results }) => ({
      id,
      done: results.filter(({ status }) => status === 'done').length,
      isRunning: results.some(({ status }) => status === 'running'),
    })),
  );
  const winners = await winnersOf(
    db,
    counted.filter((analysis, place) => !isReadInFull(analysis, place)),
  );
  return rows.map((dataset) => ({
    id: dataset.id,
    name: dataset.name,
    createdAt: dataset.createdAt,
    bytes: Number(dataset.bytes),
    analyses: dataset.analyses.map((analysis) => ({
      id: analysis.id,
      createdAt: analysis.createdAt,
      status: statusOf(analysis.stage, analysis.results),
      options: parseDocument<AnalysisOptions>(analysis.options),
      brief: parseDocument<Brief>(analysis.brief),
      best: winners.get(analysis.id) ?? null,
    })),
  }));
}

const RESULT_FIELDS = {
  algorithm: true,
  tuned: true,
  status: true,
  summary: true,
  error: true,
} as const;

function resultOf(row: {
  algorithm: string;
  tuned: boolean;
  status: ResultStatus;
  summary: string | null;
  error: string | null;
}): Result {
  const { algorithm, tuned, status } = row;
  if (status === 'done') return parseDocument<DoneResult>(row.summary ?? '');
  const error = parseDocument<string>(row.error) ?? undefined;
  if (status === 'timedOut') return { algorithm, tuned, status: 'timed-out', error };
  const soFar = parseDocument<DoneResult>(row.summary) ?? undefined;
  return { algorithm, tuned, status: status === 'waiting' ? 'queued' : status, error, soFar };
}

export async function readAnalysis(
  db: Client,
  ownerId: OwnerId,
  id: string,
): Promise<AnalysisContents | null> {
  const row = await db.analysis.findFirst({
    where: { id, dataset: visibleTo(ownerId) },
    select: {
      stage: true,
      description: true,
      recommendation: true,
      error: true,
      results: { orderBy: IN_REPORT_ORDER, select: RESULT_FIELDS },
    },
  });
  if (!row) return null;
  const description = parseDocument<Description>(row.description);
  const results = row.results.map(resultOf);
  return {
    status: statusOf(row.stage, row.results),
    description,
    recommendation: parseDocument<Recommendation>(row.recommendation),
    error: parseDocument<Failure>(row.error),
    best: winnerAmong(results, description),
    results,
  };
}

export async function readDoneResults(db: Client, ownerId: OwnerId, analysisIds: string[]) {
  const rows = await db.result.findMany({
    where: { analysisId: { in: analysisIds }, status: 'done', analysis: { dataset: visibleTo(ownerId) } },
    orderBy: IN_REPORT_ORDER,
    select: { analysisId: true, summary: true },
  });
  return rows.map(({ analysisId, summary }) => ({ analysisId, ...parseDocument<DoneResult>(summary ?? '') }));
}
