import { DEFAULT_RECOMMENDER, instantRecommenderOf } from '@/lib/analysis/defaults';
import type { Race } from '@/lib/analysis/race';
import type { AlgorithmRun } from '@/lib/analysis/report';
import type { Recommendation } from '@/lib/recommend/types';
import {
  beginPreparing,
  type Estimate,
  type Findings,
  failAnalysis,
  finishPreparing,
  saveFindings,
  saveRecommendation,
} from '@/lib/store/analyses';
import type { StoredFile } from '@/lib/store/datasets';
import { saveRound, takeWaitingResults } from '@/lib/store/results';
import { handOver } from './collection';
import { failureOf, type JobContext } from './context';
import type { RecommendInput } from './process/corpus';
import type { AnalysisJob } from './queue';
import { isQuick, planBatches, planRaces } from './schedule';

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

/** Where there is room, a second process takes the profiles and opens the race. It is then ready for the algorithms. */
async function describe(
  { engine }: JobContext,
  file: StoredFile,
  input: Omit<RecommendInput, 'file'>,
  signal: AbortSignal,
): Promise<Findings & { opener?: AlgorithmRun }> {
  const isShared = engine.hasRoomToReadTwice(file.bytes);
  const describing = engine.withFile(file, (process, local) =>
    process.call('describe', { ...input, file: local }, signal),
  );
  const doRest = () =>
    engine.withFile(file, async (process, local) => {
      const table = { file: local, options: input.options };
      const profiles = await process.call('profile', table, signal);
      return { profiles, opener: isShared ? await process.call('opener', table, signal) : undefined };
    });
  const [findings, rest] = await Promise.all([describing, isShared ? doRest() : describing.then(doRest)]);
  return { ...findings, ...rest };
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
  if (!description || !estimates || !recommendation) {
    const first = instantRecommenderOf(options);
    const findings = await describe(context, file, { options, corpus, recommender: first }, signal);
    recommended = first === recommender;
    await saveFindings(prisma, job.analysisId, findings, recommended);
    if (findings.opener) await saveRound(prisma, job.analysisId, findings.opener);
    changes.announce(job.datasetId);
    ({ description, estimates, recommendation } = findings);
  }

  const { course, metric } = description.evaluation;
  const send = ({ shortlist }: Recommendation) =>
    schedule(context, job, file, estimates, shortlist, course && { course, metric, favourites: shortlist });
  if (!recommended) {
    const input = { options, description, corpus, recommender };
    const instant = recommendation;
    const recommend = () =>
      engine.withFile(file, (process, local) => process.call('recommend', { ...input, file: local }, signal));
    const recommending = (course ? engine.inTurn(file, recommend) : recommend()).catch((error) => {
      // The instant recommendation names its recommender, so it can stand, and the algorithms still run.
      const { code } = failureOf(error, signal);
      context.log.error({ analysisId: job.analysisId, code, err: error }, 'recommender failed');
      return instant;
    });
    [recommendation] = await Promise.all([
      recommending,
      (course || isQuick(file.bytes, estimates)) && send(instant),
    ]);
    await saveRecommendation(prisma, job.analysisId, recommendation);
    changes.announce(job.datasetId);
  }

  await send(recommendation);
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
