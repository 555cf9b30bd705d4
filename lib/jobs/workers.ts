import { runAlgorithmJob } from './algorithm-job';
import type { JobContext } from './context';
import { takeCorpusJobs } from './corpus-jobs';
import { runPrepareJob } from './prepare-job';
import type { AnalysisJob } from './queue';
import { LANES } from './schedule';

/** Takes up to `jobs` jobs at a time from each queue. */
export async function startWorkers(context: JobContext, jobs: number): Promise<void> {
  if (context.database.url) await takeCorpusJobs(context, jobs);
  for (const lane of LANES) {
    await context.queue.work<AnalysisJob>(lane, jobs, async ({ data, signal }) => {
      const details = { lane, analysisId: data.analysisId, algorithms: data.candidates?.length };
      context.log.debug(details, 'job started');
      try {
        await (data.candidates
          ? runAlgorithmJob(context, data, lane, signal)
          : runPrepareJob(context, data, signal));
      } catch (error) {
        if (!signal.aborted)
          context.log.warn({ ...details, err: error }, 'job interrupted, to be tried again');
        // pg-boss stores what is thrown, and the original could hold text that jsonb refuses.
        throw new Error('Interrupted');
      }
    });
  }
}
