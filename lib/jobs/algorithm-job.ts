import { timeLimitOf } from '@/lib/analysis/defaults';
import type { Candidate } from '@/lib/analysis/report';
import { findJobInput } from '@/lib/store/analyses';
import { beginResult, failResult, saveResult } from '@/lib/store/results';
import { failureOf, type JobContext } from './context';
import type { LocalFile } from './process/tables';
import { type JobProcess, TimedOut, withinLimit } from './processes';
import type { AnalysisJob } from './queue';
import type { Lane } from './schedule';

/** Runs a batch of algorithms, storing each result as it comes. Those already finished are skipped. */
export async function runAlgorithmJob(
  { database: { prisma }, engine, changes, log }: JobContext,
  { datasetId, analysisId, candidates = [] }: AnalysisJob,
  lane: Lane,
  signal: AbortSignal,
): Promise<void> {
  const input = await findJobInput(prisma, analysisId);
  if (!input) return;
  const { file, options } = input;

  async function runWithinLimit(process: JobProcess, local: LocalFile, candidate: Candidate) {
    await process.call('load', { file: local, options }, signal);
    return withinLimit(timeLimitOf(options), (limit) =>
      process.call('run', { file: local, options, candidate }, AbortSignal.any([signal, limit])),
    );
  }

  const pool = engine.poolOf(lane);
  for (const candidate of candidates) {
    if (!(await beginResult(prisma, analysisId, candidate))) continue;
    changes.announce(datasetId);
    try {
      const run = await engine.withFile(
        file,
        (process, local) => runWithinLimit(process, local, candidate),
        pool,
      );
      await saveResult(prisma, analysisId, run);
      log.debug({ analysisId, ...candidate, seconds: run.result.seconds }, 'result stored');
    } catch (error) {
      const outcome =
        error instanceof TimedOut
          ? { status: 'timedOut' as const, message: error.message }
          : { status: 'failed' as const, message: failureOf(error, signal).message };
      log.warn({ analysisId, ...candidate, status: outcome.status, err: error }, 'algorithm failed');
      await failResult(prisma, analysisId, candidate, outcome);
    }
    changes.announce(datasetId);
  }
}
