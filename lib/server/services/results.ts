import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { timeLimitOf } from '@/lib/analysis/defaults';
import type { Candidate, Explanation } from '@/lib/analysis/report';
import { noScriptMessage, SCRIPTED_ALGORITHMS } from '@/lib/analysis/script/models';
import type { Diagnostics } from '@/lib/evaluation/types';
import type { CandidateInput } from '@/lib/jobs/process/tasks';
import { type JobProcess, TimedOut, withinLimit } from '@/lib/jobs/processes';
import { laneOf } from '@/lib/jobs/schedule';
import { saveTo } from '@/lib/jobs/scratch';
import { findAnalysis } from '@/lib/store/analyses';
import { findResult, saveExplanation } from '@/lib/store/results';
import { notFound, Refusal } from '../refusal';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';
import type { Upload } from './datasets';
import { Turns } from './turns';

export interface ResultKey extends Candidate {
  /** The analysis's. */
  id: string;
}

type Done = Awaited<ReturnType<typeof findDone>>;

async function findDone({ database }: Runtime, { ownerId }: Viewer, { id, algorithm, tuned }: ResultKey) {
  const candidate = { algorithm, tuned };
  const { file, options } = (await findAnalysis(database.prisma, ownerId, id)) ?? notFound('analysis');
  const { summary, diagnostics, explanation } =
    (await findResult(database.prisma, ownerId, id, candidate)) ?? notFound('result');
  if (!summary || !diagnostics) {
    throw new Refusal(409, 'result-not-done', 'This algorithm has not finished, so it has no result to use.');
  }
  return { file, options, candidate, summary, diagnostics, explanation };
}

/** What can be had from one finished result. */
export class ResultService {
  private readonly turns = new Turns();
  private readonly explaining = new Map<string, { made: Promise<Explanation>; askers: AbortSignal[] }>();

  constructor(private readonly runtime: Runtime) {}

  async diagnostics(viewer: Viewer, key: ResultKey): Promise<Diagnostics> {
    return (await findDone(this.runtime, viewer, key)).diagnostics;
  }

  /** Computed once and stored. It is dropped if all who asked have left before its turn comes. */
  async explanation(viewer: Viewer, key: ResultKey, signal: AbortSignal): Promise<Explanation> {
    const done = await findDone(this.runtime, viewer, key);
    if (done.explanation) return done.explanation;
    const name = JSON.stringify([key.id, done.candidate]);
    const pending = this.explaining.get(name);
    pending?.askers.push(signal);
    if (pending) return pending.made;

    const askers = [signal];
    const made = this.compute(done, {}, async (process, input, limit) => {
      if (askers.every(({ aborted }) => aborted)) signal.throwIfAborted();
      const explanation = await process.call('explain', input, limit);
      await saveExplanation(this.runtime.database.prisma, key.id, done.candidate, explanation);
      return explanation;
    }).finally(() => this.explaining.delete(name));
    this.explaining.set(name, { made, askers });
    return made;
  }

  async script(viewer: Viewer, key: ResultKey): Promise<{ fileName: string; text: string }> {
    const done = await this.findScripted(viewer, key);
    const text = await this.compute(done, { seconds: 0 }, (process, input, limit) =>
      process.call('script', { ...input, result: done.summary }, limit),
    );
    return { fileName: done.file.fileName, text };
  }

  /** What a script reads: the cleaned table or, given an upload, those rows cleaned likewise. */
  async cleaned(
    viewer: Viewer,
    key: ResultKey,
    signal: AbortSignal,
    upload?: Upload,
  ): Promise<{ fileName: string; csv: Readable }> {
    const done = await this.findScripted(viewer, key);
    const { scratch } = this.runtime.engine;
    return scratch.withPath(async (path) => {
      const rows = upload && { path, fileName: upload.name, bytes: await saveTo(path, upload.body) };
      return scratch.withPath(async (outputPath) => {
        await this.compute(done, { seconds: 0, moreBytes: rows?.bytes }, (process, input, limit) =>
          process.call('clean', { ...input, rows, outputPath }, AbortSignal.any([signal, limit])),
        );
        return { fileName: done.file.fileName, csv: (await open(outputPath)).createReadStream() };
      });
    });
  }

  private async findScripted(viewer: Viewer, key: ResultKey): Promise<Done> {
    const done = await findDone(this.runtime, viewer, key);
    if (SCRIPTED_ALGORITHMS.includes(key.algorithm)) return done;
    throw new Refusal(404, 'no-script', noScriptMessage(key.algorithm));
  }

  /** The whole CSV is written before any is sent, so a bad row far down is an error and not a short download. */
  async predict(
    viewer: Viewer,
    key: ResultKey,
    { name, body, threshold }: Upload & { threshold?: number },
    signal: AbortSignal,
  ): Promise<Readable> {
    const done = await findDone(this.runtime, viewer, key);
    const { scratch } = this.runtime.engine;
    return scratch.withPath(async (path) => {
      const rows = { path, fileName: name, bytes: await saveTo(path, body) };
      return scratch.withPath(async (outputPath) => {
        await this.compute(done, { moreBytes: rows.bytes }, (process, input, limit) =>
          process.call(
            'predict',
            { ...input, rows, threshold, outputPath },
            AbortSignal.any([signal, limit]),
          ),
        );
        // An open file can be read to its end after its name is gone.
        return (await open(outputPath)).createReadStream();
      });
    });
  }

  /** The work goes where a job of its size would: by default, one as long as the cross-validation was. */
  private async compute<Output>(
    { file, options, candidate, summary }: Done,
    { seconds = summary.seconds, moreBytes = 0 },
    work: (process: JobProcess, input: CandidateInput, limit: AbortSignal) => Promise<Output>,
  ): Promise<Output> {
    const { engine } = this.runtime;
    const pool = engine.poolOf(laneOf(file.bytes + moreBytes, seconds));
    // A short limit is meant for the comparison, which this algorithm has already passed.
    const limit = Math.max(timeLimitOf(options), timeLimitOf({ allRows: options.allRows }));
    const inProcess = () =>
      engine.withFile(
        file,
        (process, local) =>
          withinLimit(limit, (signal) => work(process, { file: local, options, candidate }, signal)),
        pool,
      );
    try {
      return await this.turns.take(pool, inProcess);
    } catch (error) {
      throw error instanceof TimedOut ? new Refusal(422, 'timed-out', error.message) : error;
    }
  }
}
