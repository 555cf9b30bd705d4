// A job process's work with the corpus. It cannot reach the database, so it is handed what it needs.
import { writeFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { recommendFor } from '@/lib/analysis/recommend';
import type { Description } from '@/lib/analysis/report';
import { foldsCsv } from '@/lib/corpus/folds-csv';
import { readImport, type KnownDataset } from '@/lib/corpus/imports';
import { ownRecordOf } from '@/lib/corpus/own';
import type { Recording } from '@/lib/corpus/task';
import { bytesSource } from '@/lib/read/source';
import { calibrationFor, type Knowledge } from '@/lib/recommend/knowledge';
import { ALGORITHM_SETS } from '@/lib/recommend/performance';
import type { CorpusDataset, CorpusSource, RecommenderId } from '@/lib/recommend/types';
import type { Design, StudyKind } from '@/lib/studies/evidence-types';
import { replicate } from '@/lib/studies/replication/replicate';
import { runStudy } from '@/lib/studies/study';
import { analysisOf, tableOf, type TableInput } from './tables';

export interface HandedCorpus {
  /** Of the shipped corpus, which is gzipped JSON and is opened only when this changes. */
  hash: string;
  shipped: Uint8Array;
  /** The owner's entries. A process serves everybody, so it never keeps these. */
  own: CorpusDataset[];
  source: CorpusSource;
  datasetId?: string;
}

export type RecommendInput = TableInput & { corpus: HandedCorpus; recommender: RecommenderId };

let opened: (Knowledge & { hash: string }) | undefined;

export async function recommend(input: RecommendInput & { description: Description }) {
  const { hash, shipped, own, source, datasetId } = input.corpus;
  const kept: Knowledge = opened?.hash === hash ? opened : JSON.parse(gunzipSync(shipped).toString());
  opened = { ...kept, hash };
  const knowledge = { ...kept, datasets: [...kept.datasets, ...own], source };
  const origin = { table: await tableOf(input), datasetId };
  return recommendFor(await analysisOf(input), input.description, knowledge, input.recommender, origin);
}

export async function recordOwnTable(input: TableInput & { id: string } & Pick<Recording, 'known' | 'tune'>) {
  return ownRecordOf(await tableOf(input), await analysisOf(input), input.id, {
    known: input.known,
    tune: input.tune,
  });
}

/** The calibrations are those that the owner's recommendations use. */
export function studyCorpus({
  kind,
  design,
  datasets,
  calibrations,
}: Knowledge & { kind: StudyKind; design: Design }) {
  if (kind === 'replications') return replicate(datasets, design);
  return runStudy(
    datasets,
    design,
    calibrationFor(calibrations, ALGORITHM_SETS[design.algorithmSet], design.metric).heldOut,
  ).study;
}

export async function writeFolds(input: TableInput & { outputPath: string }): Promise<void> {
  await writeFile(input.outputPath, foldsCsv(await analysisOf(input)));
}

export function readScores({
  name,
  bytes,
  known,
}: {
  name: string;
  bytes: Uint8Array;
  known: KnownDataset[];
}) {
  return readImport(bytesSource(name, bytes), known);
}
