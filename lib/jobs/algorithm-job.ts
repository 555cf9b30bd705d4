import { BLEND, isBlend } from '@/lib/analysis/candidates';
import { timeLimitOf } from '@/lib/analysis/defaults';
import { drive, type Observer, type Outcome, type Workers } from '@/lib/analysis/driver';
import type { Step, StepName, StepOutput } from '@/lib/analysis/steps';
import { ENGINE_VERSION } from '@/lib/analysis/version';
import { findJobInput, type JobInput } from '@/lib/store/analyses';
import { beginResult, readIngredients, readRounds, saveOutcome, saveRound } from '@/lib/store/results';
import { failureOf, type JobContext } from './context';
import type { AnalysisJob } from './queue';
import type { Lane } from './schedule';

/** A job takes one process at a time, and the queue's other workers use the other cores. */
function workersFor(
  { engine }: JobContext,
  { file, options, overview }: JobInput,
  lane: Lane,
  signal: AbortSignal,
): Workers {
  const earlier = overview.engineVersion === ENGINE_VERSION ? undefined : overview;
  return {
    lanes: 1,
    perform: <Name extends StepName>(step: Step<Name>, startClock?: () => AbortSignal) =>
      engine.withFile(
        file,
        async (process, local) => {
          const input = { file: local, options };
          const isFirst = 'fold' in step.input && step.input.fold === 0;
          // Asking would take as long as a small table's fold.
          const isLoaded = lane === 'small' && !isFirst && process.datasetId === file.datasetId;
          if (startClock && !isLoaded) await process.call('load', { ...input, earlier, isFirst }, signal);
          const stop = startClock ? AbortSignal.any([signal, startClock()]) : signal;
          return (await process.call('perform', { ...input, step }, stop)) as StepOutput<Name>;
        },
        engine.poolOf(lane),
      ),
  };
}

/** Runs a batch of algorithms, storing each result as it comes. Those already finished are skipped. */
export async function runAlgorithmJob(
  context: JobContext,
  { datasetId, analysisId, candidates = [], race }: AnalysisJob,
  lane: Lane,
  signal: AbortSignal,
): Promise<void> {
  const { database, engine, changes, log } = context;
  const { prisma } = database;
  const analysis = await findJobInput(prisma, analysisId);
  if (!analysis) return;
  const workers = workersFor(context, analysis, lane, signal);
  let stored: Promise<unknown> = Promise.resolve();
  async function save(outcome: Outcome): Promise<void> {
    await saveOutcome(prisma, analysisId, outcome);
    const { algorithm, tuned, status } = outcome.result;
    log.debug({ analysisId, algorithm, tuned, status }, 'result stored');
    changes.announce(datasetId);
  }
  const observer: Observer = {
    async begin(candidate) {
      const isWanted = await beginResult(prisma, analysisId, candidate);
      if (isWanted) changes.announce(datasetId);
      return isWanted;
    },
    explain(error) {
      const { message } = failureOf(error, signal);
      log.warn({ analysisId, err: error }, 'algorithm failed');
      return message;
    },
    async advance(run) {
      await saveRound(prisma, analysisId, run);
      changes.announce(datasetId);
    },
    // The next algorithm runs while this result is stored. A failure to store it ends the job one result later.
    async end(outcome) {
      const earlier = stored;
      stored = Promise.all([earlier, save(outcome)]);
      stored.catch(() => {});
      await earlier;
    },
  };
  const work = { folds: analysis.overview.evaluation.folds, timeLimit: timeLimitOf(analysis.options) };
  const singles = { ...work, candidates: candidates.filter((each) => !isBlend(each)) };
  if (race) {
    const earlier = await readRounds(prisma, analysisId);
    await engine.withShare((lanes) =>
      drive(
        { ...singles, race, earlier },
        {
          get lanes() {
            return lanes();
          },
          perform: (step, startClock) =>
            engine.inTurn(analysis.file, () => workers.perform(step, startClock)),
        },
        observer,
      ),
    );
  } else await drive(singles, workers, observer);

  // Every job looks once its own results are stored, so whichever ends last finds the blend due, also after a crash.
  await stored;
  const ingredients = await readIngredients(prisma, analysisId);
  if (ingredients)
    await drive(
      { ...work, candidates: [{ algorithm: BLEND, tuned: false }], ingredients },
      workers,
      observer,
    );
  await stored;
}
