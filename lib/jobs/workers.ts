import { runAlgorithmJob } from './algorithm-job';
import type { JobContext } from './context';
import { takeCorpusJobs } from './corpus-jobs';
import { runOwnCorpusJob, type OwnCorpusJob } from './own-corpus-jobs';
import { runPrepareJob } from './prepare-job';
import type { AnalysisJob, QueueName } from './queue';
import { LANES } from './schedule';

/** Takes up to `jobs` jobs at a time from each queue. */
export async function startWorkers(context: JobContext, jobs: number): Promise<void> {
  const take = <Data>(
    lane: QueueName,
    detailsOf: (data: Data) => object,
    run: (data: Data, signal: AbortSignal) => Promise<void>,
  ) =>
    context.queue.work<Data>(lane, jobs, async ({ data, signal }) => {
      const details = { lane, ...detailsOf(data) };
      context.log.debug(details, 'job started');
      try {
        await run(data, signal);
      } catch (error) {
        if (!signal.aborted)
          context.log.warn({ ...details, err: error }, 'job interrupted, to be tried again');
        // pg-boss stores what is thrown, and the original could hold text that jsonb refuses.
        throw new Error('Interrupted');
      }
    });
  if (context.database.url) await takeCorpusJobs(context, jobs);
  for (const lane of LANES) {
    await take<AnalysisJob>(
      lane,
      ({ analysisId, candidates }) => ({ analysisId, algorithms: candidates?.length }),
      (data, signal) =>
        data.candidates ? runAlgorithmJob(context, data, lane, signal) : runPrepareJob(context, data, signal),
    );
  }
  await take<OwnCorpusJob>(
    'own-corpus',
    () => ({}),
    (data, signal) => runOwnCorpusJob(context, data, signal),
  );
}
