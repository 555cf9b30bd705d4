// What a job process does with models. It keeps the last few loaded, so that one row is answered at once.
import { createWriteStream, readFileSync, writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { LRUCache } from 'lru-cache';
import { thisThread } from '@/lib/analysis/driver';
import { explainModel } from '@/lib/analysis/explain';
import { experimentOf } from '@/lib/analysis/pipeline';
import type { Candidate } from '@/lib/analysis/report';
import { type Grounds, trainModel } from '@/lib/analysis/train';
import { takeFile, takeRecords } from '@/lib/model/checks';
import { decodeModel, encodeModel } from '@/lib/model/file';
import { Predictions, type Remarks, type RowPrediction } from '@/lib/model/predict';
import { type Wish, withWish } from '@/lib/model/rule';
import type { Model, ModelSummary } from '@/lib/model/types';
import { fileSource } from '@/lib/read/source';
import { analysisOf, type LocalFile, type TableInput } from './tables';

/** A model's file on this machine's disk, and the cut-off that is stored beside it. */
export interface LocalModel {
  path: string;
  threshold: number | null;
}

export type NewRowsInput = { file: LocalFile } | { records: Record<string, unknown>[] };

/** Of files, which are about a third of their models' size. A larger one is kept too, but alone. */
const MOST_BYTES = 64 << 20;

const loaded = new LRUCache<string, Model>({
  max: 200,
  maxSize: MOST_BYTES,
  ttl: 10 * 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

function load(path: string): Model {
  let model = loaded.get(path);
  if (!model) {
    const bytes = readFileSync(path);
    loaded.set(path, (model = decodeModel(bytes)), { size: Math.min(MOST_BYTES, bytes.length) });
  }
  return model;
}

function modelAt({ path, threshold }: LocalModel): Model {
  const model = load(path);
  return { ...model, summary: { ...model.summary, threshold } };
}

export async function train(
  input: TableInput & { candidate: Candidate; grounds?: Grounds; outputPath: string },
): Promise<ModelSummary> {
  const analysis = await analysisOf(input);
  const model = await trainModel(
    analysis,
    input.candidate,
    thisThread(experimentOf(analysis)),
    input.grounds,
  );
  writeFileSync(input.outputPath, encodeModel(model), { mode: 0o600 });
  return model.summary;
}

/** Throws on a file that is no whole model. */
export function inspectModel({ path }: { path: string }): ModelSummary {
  return load(path).summary;
}

export function copyModel({ model, outputPath }: { model: LocalModel; outputPath: string }): void {
  writeFileSync(outputPath, encodeModel(modelAt(model)), { mode: 0o600 });
}

export async function explain(input: TableInput & { model: LocalModel }) {
  return explainModel(await analysisOf(input), modelAt(input.model));
}

interface PredictInput {
  model: LocalModel;
  wish: Wish;
  rows: NewRowsInput;
}

async function passOver({ model: local, wish, rows }: PredictInput): Promise<Predictions> {
  const model = withWish(modelAt(local), wish);
  const newRows = await ('records' in rows
    ? takeRecords(model.intake, rows.records)
    : takeFile(model.intake, fileSource(rows.file.path, rows.file.fileName)));
  return new Predictions(model, newRows);
}

export async function predictRecords(
  input: PredictInput,
): Promise<Remarks & { predictions: RowPrediction[] }> {
  const pass = await passOver(input);
  const predictions = await pass.all();
  return { predictions, ...pass.remarks() };
}

/** What `predictRecords` gives, for more rows than fit in one text. */
async function* jsonPieces(pass: Predictions): AsyncGenerator<string> {
  let separator = '';
  yield '{"predictions":[';
  for await (const batch of pass.records()) {
    if (batch.length === 0) continue;
    yield separator + JSON.stringify(batch).slice(1, -1);
    separator = ',';
  }
  yield `],${JSON.stringify(pass.remarks()).slice(1)}`;
}

export async function predictToFile(
  input: PredictInput & { format: 'csv' | 'json'; outputPath: string },
): Promise<Remarks> {
  const pass = await passOver(input);
  await pipeline(
    input.format === 'csv' ? pass.csv() : jsonPieces(pass),
    createWriteStream(input.outputPath, { mode: 0o600 }),
  );
  return pass.remarks();
}
