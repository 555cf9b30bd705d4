// Finding the finished result that a request names.
import { isSameCandidate } from '@/lib/analysis/candidates';
import type { Candidate } from '@/lib/analysis/report';
import { findAnalysis } from '@/lib/store/analyses';
import type { Client } from '@/lib/store/database';
import { findModelsOf } from '@/lib/store/models';
import { findResult } from '@/lib/store/results';
import { winnersOf } from '@/lib/store/winners';
import { notFound, Refusal } from '../refusal';
import type { Viewer } from '../viewer';

/** In place of an algorithm: the result that the verdict names. */
const BEST = 'best';

export interface ResultKey extends Candidate {
  /** The analysis's. */
  id: string;
}

/** The result that a key stands for, and its model if it has one. */
export async function resolve(db: Client, { ownerId }: Viewer, { id, algorithm, tuned }: ResultKey) {
  const { done, isRunning, models } = (await findModelsOf(db, ownerId, id)) ?? notFound('analysis');
  const named =
    algorithm !== BEST
      ? { algorithm, tuned }
      : isRunning
        ? null
        : (await winnersOf(db, [{ id, done, isRunning }])).get(id);
  if (!named) {
    const reason = isRunning
      ? 'is still running, so its best result is not known yet'
      : 'has no finished result';
    throw new Refusal(409, 'result-not-done', `This analysis ${reason}.`);
  }
  const candidate = { algorithm: named.algorithm, tuned: named.tuned };
  return { candidate, model: models.find((model) => isSameCandidate(model, candidate)) };
}

export async function findDone(db: Client, viewer: Viewer, key: ResultKey) {
  const analysis = (await findAnalysis(db, viewer.ownerId, key.id)) ?? notFound('analysis');
  const { candidate } = await resolve(db, viewer, key);
  const { summary, diagnostics, explanation } =
    (await findResult(db, viewer.ownerId, key.id, candidate)) ?? notFound('result');
  if (!summary || !diagnostics) {
    throw new Refusal(409, 'result-not-done', 'This algorithm has not finished, so it has no result to use.');
  }
  return { ...analysis, candidate, summary, diagnostics, explanation };
}

export type Done = Awaited<ReturnType<typeof findDone>>;
