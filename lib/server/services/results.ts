import type { Readable } from 'node:stream';
import type { Explanation } from '@/lib/analysis/report';
import { noScriptMessage, SCRIPTED_ALGORITHMS } from '@/lib/analysis/script/models';
import type { Diagnostics } from '@/lib/evaluation/types';
import type { LocalFile } from '@/lib/jobs/process/tables';
import { saveExplanation } from '@/lib/store/results';
import { Refusal } from '../refusal';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';
import type { Upload } from './datasets';
import { type Done, findDone, type ResultKey } from './done';
import { type Errands, Shared } from './errands';
import type { ModelService } from './models';

/** What can be had from one finished result. */
export class ResultService {
  private readonly explaining = new Shared<Explanation>();

  constructor(
    private readonly runtime: Runtime,
    private readonly errands: Errands,
    private readonly models: ModelService,
  ) {}

  private get prisma() {
    return this.runtime.database.prisma;
  }

  async diagnostics(viewer: Viewer, key: ResultKey): Promise<Diagnostics> {
    return (await findDone(this.prisma, viewer, key)).diagnostics;
  }

  /** Of the stored model. Computed once and stored; it is dropped if all who asked have left before its turn comes. */
  async explanation(viewer: Viewer, key: ResultKey, signal: AbortSignal): Promise<Explanation> {
    const done = await findDone(this.prisma, viewer, key);
    if (done.explanation) return done.explanation;
    const named = { id: key.id, ...done.candidate };
    const handle = await this.models.find(viewer, named, signal);
    return this.explaining.get(JSON.stringify(named), signal, async (stopIfUnwanted) => {
      const explanation = await this.models.withCopy(handle, (model) =>
        this.errands.onTable(done, done.summary, (process, input) => {
          stopIfUnwanted();
          return process.call('explain', { ...input, model });
        }),
      );
      await saveExplanation(this.prisma, key.id, done.candidate, explanation);
      return explanation;
    });
  }

  private async findScripted(viewer: Viewer, key: ResultKey): Promise<Done> {
    const done = await findDone(this.prisma, viewer, key);
    const { algorithm } = done.candidate;
    if (SCRIPTED_ALGORITHMS.includes(algorithm)) return done;
    throw new Refusal(404, 'no-script', noScriptMessage(algorithm));
  }

  async script(viewer: Viewer, key: ResultKey): Promise<{ fileName: string; text: string }> {
    const done = await this.findScripted(viewer, key);
    const text = await this.errands.onTable(done, {}, (process, input) =>
      process.call('script', { ...input, result: done.summary }),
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
    const clean = (rows?: LocalFile) =>
      this.errands.written((outputPath) =>
        this.errands.onTable(done, { moreBytes: rows?.bytes }, (process, input) =>
          process.call('clean', { ...input, result: done.summary, rows, outputPath }, signal),
        ),
      );
    const { stream } = await (upload ? this.errands.withUpload(upload, clean) : clean());
    return { fileName: done.file.fileName, csv: stream };
  }
}
