import { randomUUID } from 'node:crypto';
import type { AnalysisOptions } from '@/lib/analysis/options';
import { candidatesOf } from '@/lib/analysis/candidates';
import { ENGINE_VERSION } from '@/lib/analysis/version';
import { placePreparation } from '@/lib/jobs/schedule';
import {
  cancelAnalysis,
  countUnfinishedAnalyses,
  createAnalysis,
  findAnalysis,
  reopenAnalysis,
  type StoredAnalysis,
} from '@/lib/store/analyses';
import type { Client } from '@/lib/store/database';
import { findFile, type StoredFile } from '@/lib/store/datasets';
import { addResults, algorithmsOf, reviveCancelledResults } from '@/lib/store/results';
import { notFound, Refusal } from '../refusal';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';

/** Starts and stops analyses. */
export class AnalysisService {
  constructor(private readonly runtime: Runtime) {}

  async start({ ownerId }: Viewer, datasetId: string, options: AnalysisOptions): Promise<string> {
    const { prisma } = this.runtime.database;
    const file = (await findFile(prisma, ownerId, datasetId)) ?? notFound('dataset');
    await this.admit(options);
    const id = await prisma.$transaction((tx) => this.enqueue(tx, file, options));
    this.announceEnqueued(file);
    return id;
  }

  async cancel(viewer: Viewer, id: string): Promise<void> {
    const { file } = await this.find(viewer, id);
    await this.runtime.database.prisma.$transaction(async (tx) => {
      await cancelAnalysis(tx, id);
      await this.runtime.queue.cancel(tx, { analysisId: id });
    });
    this.runtime.changes.announce(file.datasetId);
  }

  /** Also takes up whatever was stopped, so that each tuned result has its default beside it. */
  async tune(viewer: Viewer, id: string): Promise<void> {
    const analysis = await this.find(viewer, id);
    if (analysis.stage === 'failed') {
      throw new Refusal(
        409,
        'analysis-failed',
        'This analysis failed, so there is nothing to tune. Start another.',
      );
    }
    const options = { ...analysis.options, tune: true };
    // An earlier release's analysis gains none of the algorithms that have been added since.
    const algorithms = await algorithmsOf(this.runtime.database.prisma, id);
    const candidates = candidatesOf(options).filter(
      ({ algorithm, tuned }) => tuned && algorithms.includes(algorithm),
    );
    if (candidates.length === 0) {
      throw new Refusal(409, 'nothing-to-tune', "None of this analysis's algorithms has settings to tune.");
    }
    await this.admit(options);
    await this.runtime.database.prisma.$transaction(async (tx) => {
      await reopenAnalysis(tx, id, options);
      await addResults(tx, id, candidates);
      await reviveCancelledResults(tx, id);
      await this.sendPreparation(tx, analysis.file, id);
    });
    this.announceEnqueued(analysis.file);
  }

  /** Refuses unknown algorithms and a full queue, before anything is stored. */
  async admit(options: AnalysisOptions): Promise<void> {
    candidatesOf(options);
    const { database, settings } = this.runtime;
    if ((await countUnfinishedAnalyses(database.prisma)) >= settings.queueLimit) {
      throw new Refusal(
        429,
        'queue-full',
        'Too many analyses are waiting. Try again when some have finished.',
      );
    }
  }

  /** Call `announceEnqueued` once the transaction has committed. */
  async enqueue(tx: Client, file: StoredFile, options: AnalysisOptions): Promise<string> {
    const id = randomUUID();
    const analysis = { id, datasetId: file.datasetId, options, engineVersion: ENGINE_VERSION };
    await createAnalysis(tx, analysis, candidatesOf(options));
    await this.sendPreparation(tx, file, id);
    return id;
  }

  announceEnqueued(file: StoredFile): void {
    this.runtime.queue.wake([placePreparation(file.bytes)]);
    this.runtime.changes.announce(file.datasetId);
  }

  private sendPreparation(tx: Client, { datasetId, bytes }: StoredFile, analysisId: string): Promise<void> {
    return this.runtime.queue.send(tx, [{ ...placePreparation(bytes), data: { datasetId, analysisId } }]);
  }

  private async find({ ownerId }: Viewer, id: string): Promise<StoredAnalysis> {
    return (await findAnalysis(this.runtime.database.prisma, ownerId, id)) ?? notFound('analysis');
  }
}
