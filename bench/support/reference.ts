// The corpus files and the peers' answers on them. Both live outside the repository, in ../shared.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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

export const SHARED = join(packageRoot(), '../shared');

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

export function readManifest(): Entry[] {
  const path = join(SHARED, 'corpus/manifest.json');
  if (!existsSync(path)) {
    throw new InputError(
      'no-reference',
      `This check needs the corpus and the reference results in ${SHARED}.`,
    );
  }
  const entries: Entry[] = JSON.parse(readFileSync(path, 'utf8'));
  return entries.map((entry) => ({ ...entry, file: join(SHARED, 'corpus', entry.file) }));
}

export function readReference(id: string): Reference {
  return JSON.parse(gunzipSync(readFileSync(join(SHARED, `reference/results/${id}.json.gz`))).toString());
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
