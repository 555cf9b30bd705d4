import { BLEND, isBlend } from '@/lib/analysis/candidates';
import { isRun, type Outcome } from '@/lib/analysis/driver';
import type { Racer } from '@/lib/analysis/race';
import type { AlgorithmRun, Candidate, DoneResult, Explanation } from '@/lib/analysis/report';
import type { Ingredient } from '@/lib/analysis/steps';
import type { Diagnostics } from '@/lib/evaluation/types';
import type { ResultStatus } from '@/lib/generated/prisma/enums';
import type { Client, OwnerId } from './database';
import { visibleTo } from './datasets';
import { parseDocument } from './documents';
import { gunzip, gzip } from './files';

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

/** One that was racing keeps the result of its latest round. */
export async function closeUnfinishedResults(tx: Client, analysisId: string): Promise<void> {
  await tx.result.updateMany({
    where: { ...unfinished(analysisId), summary: { not: null } },
    data: { status: 'done' },
  });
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

/**
 * False when the result is finished, cancelled or deleted, and when it has no job: a stopped job runs on for up to a
 * second, and must not take a result that has been revived since and then abandon it.
 */
export async function beginResult(db: Client, analysisId: string, candidate: Candidate): Promise<boolean> {
  const where = { ...unfinished(analysisId, candidate), NOT: { status: 'waiting' as const } };
  return (await db.result.updateMany({ where, data: { status: 'running' } })).count > 0;
}

function packed({ rows, labels, probabilities }: AlgorithmRun['outOfFold']): Promise<Buffer<ArrayBuffer>> {
  const parts = [rows, labels, probabilities].map(
    (part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength),
  );
  return gzip(Buffer.concat(parts), { level: 1 });
}

async function fieldsOf({ result, diagnostics, outOfFold }: AlgorithmRun) {
  return {
    score: result.score,
    summary: JSON.stringify(result),
    diagnostics: JSON.stringify(diagnostics),
    outOfFold: await packed(outOfFold),
  };
}

export async function saveOutcome(db: Client, analysisId: string, outcome: Outcome): Promise<void> {
  const data = isRun(outcome)
    ? { status: 'done' as const, ...(await fieldsOf(outcome)) }
    : {
        status: outcome.result.status === 'timed-out' ? ('timedOut' as const) : ('failed' as const),
        error: JSON.stringify(outcome.result.error),
        summary: null,
      };
  await db.result.updateMany({ where: unfinished(analysisId, outcome.result), data });
}

/** A round of a race, after which the result is still running. */
export async function saveRound(db: Client, analysisId: string, run: AlgorithmRun): Promise<void> {
  await db.result.updateMany({ where: unfinished(analysisId, run.result), data: await fieldsOf(run) });
}

/** Every round that has been stored, so that a race can be taken up again. */
export async function readRounds(db: Client, analysisId: string): Promise<(Candidate & Racer)[]> {
  const rows = await db.result.findMany({
    where: { analysisId },
    select: { ...CANDIDATE_FIELDS, summary: true },
  });
  return rows.flatMap(({ summary, ...candidate }) => {
    const learningCurve = parseDocument<DoneResult>(summary)?.learningCurve;
    return learningCurve ? { ...candidate, learningCurve } : [];
  });
}

/** What the blend is made of, if it is the only untuned result that has not ended. */
export async function readIngredients(db: Client, analysisId: string): Promise<Ingredient[] | null> {
  const left = await db.result.findMany({
    where: { ...unfinished(analysisId), tuned: false },
    select: CANDIDATE_FIELDS,
  });
  if (left.length !== 1 || !isBlend(left[0])) return null;
  const where = { analysisId, tuned: false, status: 'done' as const, algorithm: { not: BLEND } };
  const ingredients: Ingredient[] = [];
  // One at a time, since each can have megabytes.
  for (const { algorithm } of await db.result.findMany({ where, select: CANDIDATE_FIELDS })) {
    const row = await db.result.findFirst({
      where: { ...where, algorithm },
      select: { summary: true, outOfFold: true },
    });
    const classCount = parseDocument<DoneResult>(row?.summary ?? null)?.calibration?.offsets.length;
    if (!row?.outOfFold || !classCount) continue;
    const values = new Float32Array(new Uint8Array(await gunzip(row.outOfFold)).buffer);
    ingredients.push({ algorithm, probabilities: values.subarray((2 * values.length) / (2 + classCount)) });
  }
  return ingredients;
}

export async function findResult(db: Client, ownerId: OwnerId, analysisId: string, candidate: Candidate) {
  const { algorithm, tuned } = candidate;
  const row = await db.result.findFirst({
    where: { analysisId, algorithm, tuned, analysis: { dataset: visibleTo(ownerId) } },
    select: { status: true, summary: true, diagnostics: true, explanation: true },
  });
  const explanation = parseDocument<Explanation>(row?.explanation ?? null);
  return (
    row && {
      summary: row.status === 'done' ? parseDocument<DoneResult>(row.summary) : null,
      diagnostics: parseDocument<Diagnostics>(row.diagnostics),
      // Release 0.1.0 stored no effects, and coefficients of a hidden encoding, so its explanations are made again.
      explanation: explanation?.effects ? explanation : null,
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
