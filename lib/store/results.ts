import type { Candidate, DoneResult, Explanation } from '@/lib/analysis/report';
import type { Diagnostics } from '@/lib/evaluation/types';
import type { ResultStatus } from '@/lib/generated/prisma/enums';
import type { Client, OwnerId } from './database';
import { visibleTo } from './datasets';
import { parseDocument } from './documents';

export const UNFINISHED: ResultStatus[] = ['waiting', 'queued', 'running'];
const CANDIDATE_FIELDS = { algorithm: true, tuned: true } as const;

/** Only an unfinished result is ever written, which is what makes a repeated job harmless. */
function unfinished(analysisId: string, candidate?: Candidate) {
  return { analysisId, algorithm: candidate?.algorithm, tuned: candidate?.tuned, status: { in: UNFINISHED } };
}

/** Adds those that the analysis does not have yet. */
export async function addResults(tx: Client, analysisId: string, candidates: Candidate[]): Promise<void> {
  const data = candidates.map(({ algorithm, tuned }, position) => ({
    analysisId,
    algorithm,
    tuned,
    position,
  }));
  await tx.result.createMany({ data, skipDuplicates: true });
}

export async function algorithmsOf(db: Client, analysisId: string): Promise<string[]> {
  const rows = await db.result.findMany({ where: { analysisId, tuned: false }, select: { algorithm: true } });
  return rows.map(({ algorithm }) => algorithm);
}

export async function reviveCancelledResults(tx: Client, analysisId: string): Promise<void> {
  await tx.result.updateMany({
    where: { analysisId, status: 'cancelled' },
    data: { status: 'waiting' },
  });
}

export async function closeUnfinishedResults(tx: Client, analysisId: string): Promise<void> {
  await tx.result.updateMany({ where: unfinished(analysisId), data: { status: 'cancelled' } });
}

/** The results that have no job. The caller sends their jobs in the same transaction. */
export function takeWaitingResults(tx: Client, analysisId: string): Promise<Candidate[]> {
  return tx.result.updateManyAndReturn({
    where: { analysisId, status: 'waiting' },
    data: { status: 'queued' },
    select: CANDIDATE_FIELDS,
  });
}

/** False when the result is finished, cancelled or deleted. */
export async function beginResult(db: Client, analysisId: string, candidate: Candidate): Promise<boolean> {
  const where = unfinished(analysisId, candidate);
  return (await db.result.updateMany({ where, data: { status: 'running' } })).count > 0;
}

export interface FinishedRun {
  result: DoneResult;
  diagnostics: Diagnostics;
  outOfFold: Uint8Array<ArrayBuffer>;
}

export async function saveResult(db: Client, analysisId: string, run: FinishedRun): Promise<void> {
  await db.result.updateMany({
    where: unfinished(analysisId, run.result),
    data: {
      status: 'done',
      score: run.result.score,
      summary: JSON.stringify(run.result),
      diagnostics: JSON.stringify(run.diagnostics),
      outOfFold: run.outOfFold,
    },
  });
}

export async function failResult(
  db: Client,
  analysisId: string,
  candidate: Candidate,
  outcome: { status: 'failed' | 'timedOut'; message: string },
): Promise<void> {
  const data = { status: outcome.status, error: JSON.stringify(outcome.message) };
  await db.result.updateMany({ where: unfinished(analysisId, candidate), data });
}

export async function findResult(db: Client, ownerId: OwnerId, analysisId: string, candidate: Candidate) {
  const { algorithm, tuned } = candidate;
  const row = await db.result.findFirst({
    where: { analysisId, algorithm, tuned, analysis: { dataset: visibleTo(ownerId) } },
    select: { summary: true, diagnostics: true, explanation: true },
  });
  return (
    row && {
      summary: parseDocument<DoneResult>(row.summary),
      diagnostics: parseDocument<Diagnostics>(row.diagnostics),
      explanation: parseDocument<Explanation>(row.explanation),
    }
  );
}

export async function saveExplanation(
  db: Client,
  analysisId: string,
  { algorithm, tuned }: Candidate,
  explanation: Explanation,
): Promise<void> {
  const data = { explanation: JSON.stringify(explanation) };
  await db.result.updateMany({ where: { analysisId, algorithm, tuned }, data });
}
