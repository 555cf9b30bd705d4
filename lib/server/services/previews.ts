import type { AnalysisOptions } from '@/lib/analysis/options';
import { laneOf } from '@/lib/jobs/schedule';
import { saveTo } from '@/lib/jobs/scratch';
import { findFile } from '@/lib/store/datasets';
import type { Preview } from '@/lib/roles/types';
import { notFound } from '../refusal';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';
import type { Upload } from './datasets';
import { Turns } from './turns';

/** Shows how a file would be read, before any analysis. */
export class PreviewService {
  private readonly turns = new Turns();
  /** Each dataset's latest preview. The next one waits for it, and so finds the table already parsed. */
  private readonly latest = new Map<string, Promise<unknown>>();

  constructor(private readonly runtime: Runtime) {}

  /** Of bytes that are not kept. */
  ofUpload({ name, body }: Upload, options: AnalysisOptions): Promise<Preview> {
    const { engine } = this.runtime;
    return engine.scratch.withPath(async (path) => {
      const file = { path, fileName: name, bytes: await saveTo(path, body) };
      const pool = engine.poolOf(laneOf(file.bytes));
      return this.turns.take(pool, () =>
        pool.use(undefined, (process) => process.call('preview', { file, options })),
      );
    });
  }

  /** `signal` drops a preview that is still waiting. One that has begun goes on, since the next needs its table. */
  async ofDataset(
    { ownerId }: Viewer,
    id: string,
    options: AnalysisOptions,
    signal: AbortSignal,
  ): Promise<Preview> {
    const { database, engine } = this.runtime;
    const file = (await findFile(database.prisma, ownerId, id)) ?? notFound('dataset');
    const preview = Promise.allSettled([this.latest.get(id)]).then(() =>
      this.turns.take(engine.poolOf(laneOf(file.bytes)), async () => {
        signal.throwIfAborted();
        return engine.withFile(file, (process, local) => process.call('preview', { file: local, options }));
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
