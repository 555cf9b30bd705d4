import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { shippedOf, titleOf } from '@/lib/jobs/collection';
import { withJobs, type OwnCorpusJob } from '@/lib/jobs/own-corpus-jobs';
import type { CorpusSource } from '@/lib/recommend/types';
import { findAnalysis } from '@/lib/store/analyses';
import { addEntry, listEntries, readSource, removeEntry, saveSource } from '@/lib/store/corpus-entries';
import { listImports, removeImport, saveImport } from '@/lib/store/corpus-imports';
import { readAnalysis } from '@/lib/store/reports';
import type { MyCorpus } from '../corpus-views';
import { notFound, Refusal } from '../refusal';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';
import type { Upload } from './datasets';
import type { Errands } from './errands';

/** The charts stay readable, and each page's work bounded. */
const MOST_IMPORTS = 20;

/** Changes a person's own corpus. */
export class MyCorpusService {
  constructor(
    private readonly runtime: Runtime,
    private readonly errands: Errands,
  ) {}

  private get prisma() {
    return this.runtime.database.prisma;
  }

  async read({ ownerId }: Viewer): Promise<MyCorpus> {
    const [source, outlines, imports] = await Promise.all([
      readSource(this.prisma, ownerId),
      listEntries(this.prisma, ownerId),
      listImports(this.prisma, ownerId),
    ]);
    const entries = outlines.map((entry): MyCorpus['entries'][number] => {
      const { id, datasetId, target, error, revisions, version } = entry;
      const status = error ? 'failed' : revisions ? 'ready' : version ? 'updating' : 'computing';
      return { id, datasetId, title: titleOf(entry, outlines), target, status, error };
    });
    return { source, entries, imports };
  }

  choose({ ownerId }: Viewer, source: CorpusSource): Promise<void> {
    return saveSource(this.prisma, ownerId, source);
  }

  /** All of them or none. Adding one again changes nothing, unless it failed. */
  add({ ownerId }: Viewer, analysisIds: string[]): Promise<void> {
    return withJobs(this.runtime, async (tx) => {
      const jobs: OwnCorpusJob[] = [];
      for (const id of analysisIds) {
        const { file } = (await findAnalysis(tx, ownerId, id)) ?? notFound('analysis');
        if ((await readAnalysis(tx, ownerId, id))?.status !== 'done')
          throw new Refusal(
            409,
            'analysis-not-done',
            'Only a finished analysis can be added to your corpus.',
          );
        if (await addEntry(tx, id)) jobs.push({ datasetId: file.datasetId, entryId: id });
      }
      return jobs;
    });
  }

  async remove({ ownerId }: Viewer, id: string): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      if (!(await removeEntry(tx, ownerId, id))) notFound('entry');
      await this.runtime.queue.cancel(tx, { entryId: id });
    });
  }

  /** An algorithm that was imported before has its scores replaced. */
  async importScores(viewer: Viewer, { name, body }: Upload): Promise<void> {
    const { ownerId } = viewer;
    const shipped = await shippedOf(this.runtime.database);
    // As in the template, those that are still being computed are included.
    const { entries } = await this.read(viewer);
    const input = {
      name,
      bytes: await buffer(body),
      known: [...shipped.datasets, ...entries].map(({ id, title }) => ({ id, title })),
    };
    const algorithms = await this.errands.onFiles(0, (process) => process.call('readScores', input));
    const entryIds = new Set(entries.map(({ id }) => id));
    await this.prisma.$transaction(async (tx) => {
      const earlier = await listImports(tx, ownerId);
      const named = algorithms.map((algorithm) => ({
        ...algorithm,
        replaced: earlier.find((other) => other.name.toLowerCase() === algorithm.name.toLowerCase())?.id,
      }));
      if (earlier.length + named.filter(({ replaced }) => !replaced).length > MOST_IMPORTS)
        throw new Refusal(
          409,
          'too-many-imports',
          `A corpus holds at most ${MOST_IMPORTS} imported algorithms. Nothing was imported.`,
        );
      for (const algorithm of named) await saveImport(tx, ownerId, algorithm, entryIds);
    });
  }

  async removeImport({ ownerId }: Viewer, id: string): Promise<void> {
    if (!(await removeImport(this.prisma, ownerId, id))) notFound('import');
  }

  /** For running an outside algorithm on the same splits. */
  async folds({ ownerId }: Viewer, id: string): Promise<{ fileName: string; csv: Readable }> {
    const { file, options } = (await findAnalysis(this.prisma, ownerId, id)) ?? notFound('analysis');
    const earlier = (await readAnalysis(this.prisma, ownerId, id))?.description ?? undefined;
    const { stream } = await this.errands.written((outputPath) =>
      this.errands.onTable({ file, options }, {}, async (process, input) => {
        await process.call('load', { ...input, isFirst: true, earlier });
        await process.call('writeFolds', { ...input, outputPath });
      }),
    );
    return { fileName: file.fileName, csv: stream };
  }
}
