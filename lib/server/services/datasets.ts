import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { AnalysisOptions } from '@/lib/analysis/options';
import { InputError } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import { copyingTo } from '@/lib/jobs/scratch';
import { deleteDataset, renameDataset } from '@/lib/store/datasets';
import { storeFile } from '@/lib/store/files';
import { modelIdsOf } from '@/lib/store/models';
import { notFound } from '../refusal';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';
import type { AnalysisService } from './analyses';

export interface Upload {
  name: string;
  body: AsyncIterable<Uint8Array>;
}

/** Adds, renames and deletes datasets. */
export class DatasetService {
  constructor(
    private readonly runtime: Runtime,
    private readonly analyses: AnalysisService,
  ) {}

  /** With `options`, an analysis starts in the transaction that stores the file. */
  async add({ ownerId }: Viewer, { name, body }: Upload, options?: AnalysisOptions): Promise<string> {
    const { database, engine, upkeep, log } = this.runtime;
    if (options) await this.analyses.admit(options);
    const id = randomUUID();
    const path = engine.scratch.newPath();
    try {
      const file = await storeFile(
        database,
        { id, ownerId, name, body: copyingTo(path, engine.expecting(body)) },
        async (tx, file) => {
          if (file.bytes === 0)
            throw new InputError('empty-file', 'The file is empty. Choose one with a header and rows.');
          // Before the commit, after which a worker may ask for it.
          engine.scratch.adopt(id, file.bytes, path);
          if (options) await this.analyses.enqueue(tx, file, options);
        },
      );
      if (options) this.analyses.announceEnqueued(file);
      log.info({ datasetId: id, bytes: file.bytes }, 'dataset stored');
      return id;
    } catch (error) {
      await engine.scratch.forget(id);
      await rm(path, { force: true });
      upkeep.afterDeletion();
      throw error;
    }
  }

  async addSample(viewer: Viewer, sampleId: string): Promise<string> {
    const folder = join(packageRoot(), 'public/samples');
    const samples: { id: string; file: string }[] = JSON.parse(
      await readFile(join(folder, 'index.json'), 'utf8'),
    );
    const { file } = samples.find(({ id }) => id === sampleId) ?? notFound('sample');
    return this.add(viewer, { name: file, body: createReadStream(join(folder, file)) });
  }

  async rename({ ownerId }: Viewer, id: string, name: string): Promise<void> {
    if (!(await renameDataset(this.runtime.database.prisma, ownerId, id, name))) notFound('dataset');
    this.runtime.changes.announce(id);
  }

  async remove({ ownerId }: Viewer, id: string): Promise<void> {
    const { database, queue, engine, upkeep, changes, log } = this.runtime;
    const modelIds = await modelIdsOf(database.prisma, id);
    if (!(await deleteDataset(database.prisma, ownerId, id))) notFound('dataset');
    await queue.cancel(database.prisma, { datasetId: id });
    for (const each of [id, ...modelIds]) await engine.scratch.forget(each);
    upkeep.afterDeletion();
    changes.announce(id);
    log.info({ datasetId: id }, 'dataset deleted');
  }
}
