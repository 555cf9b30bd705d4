import type { AnalysisOptions } from '@/lib/analysis/options';
import { findFile } from '@/lib/store/datasets';
import type { Preview } from '@/lib/roles/types';
import { notFound } from '../refusal';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';
import type { Upload } from './datasets';
import { Errands } from './errands';

/** Shows how a file would be read, before any analysis. */
export class PreviewService {
  /** Its own, so that a preview never waits for a model to be trained. */
  private readonly errands: Errands;
  /** Each dataset's latest preview. The next one waits for it, and so finds the table already parsed. */
  private readonly latest = new Map<string, Promise<unknown>>();

  constructor(private readonly runtime: Runtime) {
    this.errands = new Errands(runtime.engine);
  }

  /** Of bytes that are not kept. */
  ofUpload(upload: Upload, options: AnalysisOptions): Promise<Preview> {
    return this.errands.withUpload(upload, (file) =>
      this.errands.onFiles(file.bytes, (process) => process.call('preview', { file, options })),
    );
  }

  /** `signal` drops a preview that is still waiting. One that has begun goes on, since the next needs its table. */
  async ofDataset(
    { ownerId }: Viewer,
    id: string,
    options: AnalysisOptions,
    signal: AbortSignal,
  ): Promise<Preview> {
    const { database } = this.runtime;
    const file = (await findFile(database.prisma, ownerId, id)) ?? notFound('dataset');
    const preview = Promise.allSettled([this.latest.get(id)]).then(() =>
      this.errands.onTable({ file, options }, {}, (process, input) => {
        signal.throwIfAborted();
        return process.call('preview', input);
      }),
    );
    this.latest.set(id, preview);
    try {
      return await preview;
    } finally {
      if (this.latest.get(id) === preview) this.latest.delete(id);
    }
  }
}
