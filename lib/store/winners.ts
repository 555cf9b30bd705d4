// Which result of an analysis is the one to use. It is derived, since results end on any worker and in any order.
import { LRUCache } from 'lru-cache';
import type { Candidate, DoneResult, Overview, Result } from '@/lib/analysis/report';
import { chooseAmong, rankResults } from '@/lib/analysis/standings';
import type { Client } from './database';
import { parseDocument } from './documents';

export type Winner = Candidate & { score: number };

export const IN_REPORT_ORDER = [{ tuned: 'asc' as const }, { position: 'asc' as const }];

/** A done result never changes, so their number says whether a winner still stands. */
const known = new LRUCache<string, Winner>({ max: 10_000 });

export function winnerAmong(results: readonly Result[], overview: Overview | null): Winner | null {
  if (!overview) return null;
  const ranked = rankResults(results, overview.evaluation.metric);
  if (ranked.length === 0) return null;
  const { algorithm, tuned, score } = chooseAmong(ranked, overview.evaluation).best;
  return { algorithm, tuned, score };
}

/** By analysis. `done` counts its done results; a running one may have a round of a race to show. */
export async function winnersOf(
  db: Client,
  analyses: { id: string; done: number; isRunning: boolean }[],
): Promise<Map<string, Winner | null>> {
  const winners = new Map(analyses.map(({ id, done }) => [id, known.get(`${id}/${done}`) ?? null]));
  const unknown = analyses
    .filter(({ id, done, isRunning }) => isRunning || (done > 0 && !winners.get(id)))
    .map(({ id }) => id);
  if (unknown.length === 0) return winners;
  const results = {
    where: { summary: { not: null } },
    orderBy: IN_REPORT_ORDER,
    select: { status: true, summary: true },
  };
  for (const row of await db.analysis.findMany({
    where: { id: { in: unknown } },
    select: { id: true, description: true, results },
  })) {
    const measured = row.results.map(({ summary }) => parseDocument<DoneResult>(summary ?? ''));
    const winner = winnerAmong(measured, parseDocument<Overview>(row.description));
    winners.set(row.id, winner);
    if (winner && row.results.every(({ status }) => status === 'done'))
      known.set(`${row.id}/${measured.length}`, winner);
  }
  return winners;
}
