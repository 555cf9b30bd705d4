import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { Candidate, Explanation } from '@/lib/analysis/report';
import { SCRIPTED_ALGORITHMS } from '@/lib/analysis/script/models';
import type { Diagnostics } from '@/lib/evaluation/types';
import { saveTo } from '@/lib/jobs/scratch';
import { findAnalysis } from '@/lib/store/analyses';
import { findResult, saveExplanation } from '@/lib/store/results';
import { notFound, Refusal } from '../refusal';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';
import { refuseWhenBusy } from './busy';
import type { Upload } from './datasets';

export interface ResultKey extends Candidate {
  /** The analysis's. */
  id: string;
}

/** What can be had from one finished result. */
export class ResultService {
  private readonly explaining = new Map<string, Promise<Explanation>>();

  constructor(private readonly runtime: Runtime) {}

  async diagnostics(viewer: Viewer, key: ResultKey): Promise<Diagnostics> {
    return (await this.findDone(viewer, key)).diagnostics;
  }

  /** Computed once, at the first request, and stored. */
  async explanation(viewer: Viewer, key: ResultKey): Promise<Explanation> {
    const { file, options, candidate, explanation } = await this.findDone(viewer, key);
    if (explanation) return explanation;
    const { engine, database } = this.runtime;
    const name = JSON.stringify([key.id, candidate]);
    let pending = this.explaining.get(name);
    if (!pending) {
      refuseWhenBusy(engine.poolFor(file));
      pending = engine
        .withFile(file, (process, local) => process.call('explain', { file: local, options, candidate }))
        .then(async (made) => {
          await saveExplanation(database.prisma, key.id, candidate, made);
          return made;
        })
        .finally(() => this.explaining.delete(name));
      this.explaining.set(name, pending);
    }
    return pending;
  }

  async script(viewer: Viewer, key: ResultKey): Promise<{ fileName: string; text: string }> {
    const { file, options, candidate, summary } = await this.findDone(viewer, key);
    if (!SCRIPTED_ALGORITHMS.includes(key.algorithm)) {
      throw new Refusal(
        404,
        'no-script',
        `Python has no ${key.algorithm}. Scripts exist for ${SCRIPTED_ALGORITHMS.join(', ')}.`,
      );
    }
    const { engine } = this.runtime;
    refuseWhenBusy(engine.poolFor(file));
    const text = await engine.withFile(file, (process, local) =>
      process.call('script', { file: local, options, candidate, settings: summary.settings }),
    );
    return { fileName: file.fileName, text };
  }

  /** The whole CSV is written before any is sent, so a bad row far down is an error and not a short download. */
  async predict(
    viewer: Viewer,
    key: ResultKey,
    { name, body, threshold }: Upload & { threshold?: number },
    signal: AbortSignal,
  ): Promise<Readable> {
    const { file, options, candidate } = await this.findDone(viewer, key);
    const { engine } = this.runtime;
    return engine.scratch.withPath(async (path) => {
      const rows = { path, fileName: name, bytes: await saveTo(path, body) };
      const pool = engine.poolFor({ bytes: Math.max(file.bytes, rows.bytes) });
      refuseWhenBusy(pool);
      return engine.scratch.withPath(async (outputPath) => {
        const input = { options, candidate, rows, threshold, outputPath };
        await engine.withFile(
          file,
          (process, local) => process.call('predict', { ...input, file: local }, signal),
          pool,
        );
        // An open file can be read to its end after its name is gone.
        return (await open(outputPath)).createReadStream();
      });
    });
  }

  private async findDone({ ownerId }: Viewer, { id, algorithm, tuned }: ResultKey) {
    const { prisma } = this.runtime.database;
    const candidate = { algorithm, tuned };
    const { file, options } = (await findAnalysis(prisma, ownerId, id)) ?? notFound('analysis');
    const { summary, diagnostics, explanation } =
      (await findResult(prisma, ownerId, id, candidate)) ?? notFound('result');
    if (!summary || !diagnostics) {
      throw new Refusal(
        409,
        'result-not-done',
        'This algorithm has not finished, so it has no result to use.',
      );
    }
    return { file, options, candidate, summary, diagnostics, explanation };
  }
}
