import { DEFAULT_RECOMMENDER } from '@/lib/analysis/defaults';
import type { Race } from '@/lib/analysis/race';
import type { RecommenderId } from '@/lib/recommend/types';
import {
  beginPreparing,
  type Estimate,
  failAnalysis,
  finishPreparing,
  saveFindings,
  saveRecommendation,
} from '@/lib/store/analyses';
import type { StoredFile } from '@/lib/store/datasets';
import { takeWaitingResults } from '@/lib/store/results';
import { handOver } from './collection';
import { failureOf, type JobContext } from './context';
import type { AnalysisJob } from './queue';
import { isQuick, planBatches, planRaces } from './schedule';

const INSTANT: RecommenderId = 'pnn';

/** Sends a job for each result that has none, so doing it twice sends nothing twice. */
async function schedule(
  { database, queue }: JobContext,
  { datasetId, analysisId }: AnalysisJob,
  { bytes }: StoredFile,
  estimates: Estimate[],
  shortlist: string[],
  race?: Race,
): Promise<void> {
  const jobs = await database.prisma.$transaction(async (tx) => {
    const waiting = await takeWaitingResults(tx, analysisId);
    const wanted = waiting.map((candidate) => {
      const estimate = estimates.find(
        (each) => each.algorithm === candidate.algorithm && each.tuned === candidate.tuned,
      );
      return { ...candidate, seconds: estimate?.seconds ?? Infinity };
    });
    const batches = (race ? planRaces : planBatches)(bytes, wanted, shortlist).map(
      ({ candidates, ...placement }) => ({
        ...placement,
        data: { datasetId, analysisId, candidates, race },
      }),
    );
    await queue.send(tx, batches);
    return batches;
  });
  queue.wake(jobs);
}

async function prepare(context: JobContext, job: AnalysisJob, signal: AbortSignal): Promise<void> {
  const { database, engine, changes } = context;
  const { prisma } = database;
  const progress = await beginPreparing(prisma, job.analysisId);
  if (!progress) return;
  changes.announce(job.datasetId);
  const { file, options } = progress;
  const recommender = options.recommender ?? DEFAULT_RECOMMENDER;
  let { description, estimates, recommendation, recommended } = progress;

  const corpus = await handOver(database, job.datasetId);
  let secondReading: Promise<unknown> | undefined;
  if (!description || !estimates || !recommendation) {
    const readsTwice = engine.hasRoomToReadTwice(file);
    const first = recommender === 'trials' ? INSTANT : recommender;
    const describing = engine.withFile(file, (process, local) =>
      process.call('describe', { file: local, options, corpus, recommender: first }, signal),
    );
    // The first reading reports whatever is wrong with the file.
    if (readsTwice)
      secondReading = engine
        .withFile(file, (process, local) =>
          process.call('load', { file: local, options, isFirst: false }, signal),
        )
        .catch(() => {});
    const findings = await describing;
    recommended = first === recommender;
    await saveFindings(prisma, job.analysisId, findings, recommended);
    changes.announce(job.datasetId);
    ({ description, estimates, recommendation } = findings);
  }

  const { course, metric } = description.evaluation;
  if (!recommended) {
    const input = { options, description, corpus, recommender };
    const instant = recommendation;
    const recommending = engine
      .withFile(file, (process, local) => process.call('recommend', { ...input, file: local }, signal))
      .catch((error) => {
        // The instant recommendation names its recommender, so it can stand, and the algorithms still run.
        const { code } = failureOf(error, signal);
        context.log.error({ analysisId: job.analysisId, code, err: error }, 'recommender failed');
        return instant;
      });
    [recommendation] = await Promise.all([
      recommending,
      !course && isQuick(file.bytes, estimates) && schedule(context, job, file, estimates, instant.shortlist),
    ]);
    await saveRecommendation(prisma, job.analysisId, recommendation);
    changes.announce(job.datasetId);
  }

  await secondReading;
  const { shortlist } = recommendation;
  await schedule(
    context,
    job,
    file,
    estimates,
    shortlist,
    course && { course, metric, favourites: shortlist },
  );
  await finishPreparing(prisma, job.analysisId);
}

/** Reads, measures and recommends, then sends the algorithms' jobs. Steps that are stored are not done again. */
export async function runPrepareJob(
  context: JobContext,
  job: AnalysisJob,
  signal: AbortSignal,
): Promise<void> {
  try {
    await prepare(context, job, signal);
  } catch (error) {
    const failure = failureOf(error, signal);
    context.log.warn({ analysisId: job.analysisId, err: error }, 'analysis failed');
    await context.database.prisma.$transaction((tx) => failAnalysis(tx, job.analysisId, failure));
  }
  context.changes.announce(job.datasetId);
}
