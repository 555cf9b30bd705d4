// The corpus files and the peers' answers on them. Both live outside the repository: `npm run reference` makes them.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError } from '@/lib/core/errors';
import { packageRoot } from '@/lib/core/package-root';
import { ignoredColumns } from '@/lib/corpus/prepare';
import type { MetaFeatures } from '@/lib/measures/types';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import { prepareTask } from '@/lib/roles/task';
import { allRows, takeRows } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';

export const SHARED = resolve(process.env.WHICHFIT_REFERENCE_DIR || join(packageRoot(), '../shared'));
export const MANIFEST = join(packageRoot(), 'corpus/manifest.json');

/** A table on disk, in the form that the peers' loader takes too. */
export interface TableFile {
  id: string;
  /** An absolute path. */
  file: string;
  format: string;
  target: string;
  ignore: string[];
  missing: string[];
}

export interface Entry extends TableFile {
  rows: number;
  columns: number;
  classes: number;
}

export interface Reference {
  metaFeatures: MetaFeatures;
  /** For each row that has a class; -1 where it is left out. */
  folds: number[];
  classes: string[];
  algorithms: Record<string, { accuracy: number; predicted: number[] }>;
}

export const corpusPath = (file: string) => join(SHARED, 'corpus', file);
export const resultPath = (id: string) => join(SHARED, `reference/results/${id}.json.gz`);
export const isReady = ({ id, file }: Pick<Entry, 'id' | 'file'>) =>
  existsSync(corpusPath(file)) && existsSync(resultPath(id));

/** The datasets that the folder has, with a sentence that says how many of the corpus that is. */
export function readCorpus(): { entries: Entry[]; whole: boolean; extent: string } {
  const all: Entry[] = JSON.parse(readFileSync(MANIFEST, 'utf8'));
  const entries = all.filter(isReady).map((entry) => ({ ...entry, file: corpusPath(entry.file) }));
  if (entries.length === 0) {
    throw new InputError(
      'no-reference',
      `This check needs datasets and the peers' results in ${SHARED}. Make them with npm run reference, or set WHICHFIT_REFERENCE_DIR to the folder that has them.`,
    );
  }
  const extent = `The reference folder has ${entries.length} of the corpus's ${all.length} datasets.`;
  return { entries, whole: entries.length === all.length, extent };
}

export const readManifest = () => readCorpus().entries;

export function readReference(id: string): Reference {
  return JSON.parse(gunzipSync(readFileSync(resultPath(id))).toString());
}

/** The table as `--as-is` reads it. */
export async function readProblem({ file, target, ignore, missing }: TableFile): Promise<Problem> {
  const table = await readTable(fileSource(file), { asIs: true, missing });
  return prepareTask(table, { asIs: true, target: target.trim(), ignore: ignoredColumns({ ignore }, table) })
    .problem;
}

/** A copy of the rows that have a fold. Nothing is cached on it yet. */
export function withFolds(problem: Problem, folds: readonly number[]): Problem {
  const used = allRows(problem.rows).filter((row) => folds[row] >= 0);
  return takeRows({ ...problem, folds: Int32Array.from(folds) }, used);
}
