import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { copyFile, stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { isSameCandidate } from '@/lib/analysis/candidates';
import { ENGINE_VERSION } from '@/lib/analysis/version';
import { sum } from '@/lib/core/statistics';
import type { LocalModel, NewRowsInput } from '@/lib/jobs/process/model-tasks';
import type { JobProcess } from '@/lib/jobs/processes';
import type { Remarks } from '@/lib/model/predict';
import { ruleOf, thresholdFor, type Wish } from '@/lib/model/rule';
import * as store from '@/lib/store/models';
import { readDoneResults } from '@/lib/store/reports';
import { notFound } from '../refusal';
import type { Runtime } from '../runtime';
import type { Viewer } from '../viewer';
import type { ModelView, Predicted } from '../views';
import type { Upload } from './datasets';
import { findDone, resolve, type ResultKey } from './done';
import { Errands, Shared } from './errands';

/** A model is named by its id, or by the result that it is of. */
export type ModelKey = { id: string } | ResultKey;

/** A model's file counts for this share of a table's in choosing a process, since it needs no parsing. */
const WEIGHT_OF_A_BYTE = 1 / 16;

function viewOf({ id, fileName, createdAt, bytes, origin, summary }: store.StoredModel): ModelView {
  return {
    ...summary,
    id,
    fileName,
    createdAt: createdAt.toISOString(),
    bytes,
    origin,
    rule: ruleOf(summary),
  };
}

/** Fits, keeps and uses models. */
export class ModelService {
  private readonly fitting = new Shared<void>();
  /** Work with stored models takes its own turns, so that one row never waits for a fit. */
  private readonly serving: Errands;

  constructor(
    private readonly runtime: Runtime,
    private readonly errands: Errands,
  ) {
    this.serving = new Errands(runtime.engine);
  }

  private get prisma() {
    return this.runtime.database.prisma;
  }

  /** A result's model is fitted when it is first asked for, and stored. */
  async find(viewer: Viewer, key: ModelKey, signal: AbortSignal): Promise<store.ModelHandle> {
    if (!('algorithm' in key))
      return (await store.findModelHandle(this.prisma, viewer.ownerId, key.id)) ?? notFound('model');
    const { candidate, model } = await resolve(this.prisma, viewer, key);
    if (model) return model;
    const named = { id: key.id, ...candidate };
    await this.fitting.get(JSON.stringify(named), signal, (stopIfUnwanted) =>
      this.fit(viewer, named, stopIfUnwanted),
    );
    return (await resolve(this.prisma, viewer, named)).model ?? notFound('model');
  }

  private async fit(viewer: Viewer, key: ResultKey, stopIfUnwanted: () => void): Promise<void> {
    const done = await findDone(this.prisma, viewer, key);
    const { candidate, summary: result, file } = done;
    const others = await readDoneResults(this.prisma, viewer.ownerId, [key.id]);
    // Another release's out-of-fold answers cannot calibrate this one's learners, so they are made again.
    const grounds =
      done.engineVersion === ENGINE_VERSION ? { result, curve: done.diagnostics.curve, others } : undefined;
    const parts = result.members?.map(({ algorithm }) => ({ algorithm, tuned: false })) ?? [candidate];
    const seconds = sum(
      others
        .filter((other) => parts.some((part) => isSameCandidate(part, other)))
        .map((other) => other.seconds),
    );
    await this.runtime.engine.scratch.withPath(async (outputPath) => {
      const summary = await this.errands.onTable(done, { seconds }, (process, input) => {
        stopIfUnwanted();
        return process.call('train', { ...input, candidate, grounds, outputPath });
      });
      await this.keep({ fileName: file.fileName, summary, place: { analysisId: key.id } }, outputPath);
    });
  }

  /** The file at hand becomes the copy that job processes read. */
  private async keep(model: Omit<store.NewModel, 'id'>, path: string): Promise<string> {
    const id = randomUUID();
    const { scratch } = this.runtime.engine;
    if (await store.storeModel(this.prisma, { ...model, id }, createReadStream(path))) {
      const copy = scratch.newPath();
      await copyFile(path, copy);
      scratch.adopt(id, (await stat(copy)).size, copy);
    }
    return id;
  }

  upload({ ownerId }: Viewer, upload: Upload, signal: AbortSignal): Promise<string> {
    return this.errands.withUpload(upload, async ({ path, bytes, fileName }) => {
      const summary = await this.serving.onFiles(bytes * WEIGHT_OF_A_BYTE, (process) =>
        process.call('inspectModel', { path }, signal),
      );
      return this.keep({ fileName, summary, place: { ownerId } }, path);
    });
  }

  async listUploaded({ ownerId }: Viewer): Promise<ModelView[]> {
    return (await store.listUploadedModels(this.prisma, ownerId)).map(viewOf);
  }

  async view({ ownerId }: Viewer, id: string): Promise<ModelView | null> {
    const model = await store.findModel(this.prisma, ownerId, id);
    return model && viewOf(model);
  }

  async describe(viewer: Viewer, key: ModelKey, signal: AbortSignal): Promise<ModelView> {
    return (await this.view(viewer, (await this.find(viewer, key, signal)).id)) ?? notFound('model');
  }

  /** An empty wish goes back to the standard cut-off. */
  async setCutOff({ ownerId }: Viewer, id: string, wish: Wish): Promise<ModelView> {
    const model = (await store.findModel(this.prisma, ownerId, id)) ?? notFound('model');
    const threshold = thresholdFor(model.summary.curve, wish);
    await store.saveThreshold(this.prisma, id, threshold);
    return viewOf({ ...model, summary: { ...model.summary, threshold } });
  }

  async remove({ ownerId }: Viewer, id: string): Promise<void> {
    if (!(await store.deleteModel(this.prisma, ownerId, id))) notFound('model');
    await this.runtime.engine.scratch.forget(id);
    this.runtime.upkeep.afterDeletion();
  }

  /** Lends the model's file. */
  withCopy<Output>(
    { id, bytes, threshold }: store.ModelHandle,
    work: (model: LocalModel) => Promise<Output>,
  ): Promise<Output> {
    const original = { id, bytes, read: () => store.readModelFile(this.prisma, id) };
    return this.runtime.engine.scratch.withCopyOf(original, (path) => work({ path, threshold }));
  }

  private use<Output>(
    handle: store.ModelHandle,
    moreBytes: number,
    work: (process: JobProcess, model: LocalModel) => Promise<Output>,
  ): Promise<Output> {
    return this.withCopy(handle, (model) =>
      this.serving.onFiles(handle.bytes * WEIGHT_OF_A_BYTE + moreBytes, (process) => work(process, model)),
    );
  }

  /** With the cut-off that it has now. */
  async download(
    viewer: Viewer,
    id: string,
    signal: AbortSignal,
  ): Promise<{ model: ModelView; stream: Readable }> {
    const view = await this.describe(viewer, { id }, signal);
    const { stream } = await this.errands.written((outputPath) =>
      this.use(view, 0, (process, model) => process.call('copyModel', { model, outputPath }, signal)),
    );
    return { model: view, stream };
  }

  async predictRecords(
    viewer: Viewer,
    key: ModelKey,
    records: Record<string, unknown>[],
    wish: Wish,
    signal: AbortSignal,
  ): Promise<Predicted> {
    return this.use(await this.find(viewer, key, signal), 0, (process, model) =>
      process.call('predictRecords', { model, wish, rows: { records } }, signal),
    );
  }

  async predictToFile(
    viewer: Viewer,
    key: ModelKey,
    given: Upload | { records: Record<string, unknown>[] },
    { wish, format }: { wish: Wish; format: 'csv' | 'json' },
    signal: AbortSignal,
  ): Promise<{ stream: Readable; output: Remarks }> {
    const handle = await this.find(viewer, key, signal);
    const predict = (rows: NewRowsInput) =>
      this.errands.written((outputPath) =>
        this.use(handle, 'file' in rows ? rows.file.bytes : 0, (process, model) =>
          process.call('predictToFile', { model, wish, rows, format, outputPath }, signal),
        ),
      );
    return 'records' in given ? predict(given) : this.errands.withUpload(given, (file) => predict({ file }));
  }
}
