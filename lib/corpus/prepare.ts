import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { DEFAULT_SEED } from '@/lib/analysis/defaults';
import type { AnalysisOptions } from '@/lib/analysis/options';
import { analysisOf, prepareAnalysis, readOptionsOf, type Analysis } from '@/lib/analysis/pipeline';
import { createRandom } from '@/lib/core/random';
import { readTable } from '@/lib/read';
import { isGeneratedName } from '@/lib/read/names';
import { bytesSource } from '@/lib/read/source';
import { allRows, gatherInts, stratifiedSample, takeRows } from '@/lib/table/rows';
import { isNumberColumn, type Table } from '@/lib/table/types';
import type { ManifestEntry } from './manifest';

const MOST_ROWS = 10_000;
const MOST_CELLS = 1_000_000;

/** The table's names for the columns that the manifest leaves out. */
export function ignoredColumns(entry: Pick<ManifestEntry, 'ignore'>, table: Table): string[] {
  const unnamed = table.columns.map(({ name }) => name).filter(isGeneratedName);
  return entry.ignore.flatMap((name) => name.trim() || unnamed);
}

/** `whole` is what an upload of the file gives; `sample` is the part that the algorithms run on. */
export async function prepareEntry(
  entry: ManifestEntry,
  bytes: Uint8Array,
): Promise<{ whole: Analysis; sample: Analysis }> {
  const group = entry.group ?? undefined;
  const given: AnalysisOptions = { target: entry.target.trim(), missing: entry.missing, group };
  const table = await readTable(bytesSource(basename(entry.file, '.gz'), bytes), readOptionsOf(given));
  const ignore = ignoredColumns(entry, table).filter((name) => name !== group);
  const options = { ...given, ignore, underived: true };
  const whole = prepareAnalysis(table, options);
  return { whole, sample: sampleOf(whole) };
}

/** A table within the bounds keeps all its rows, and so its analysis's folds. */
export function sampleOf({ task, options }: Analysis): Analysis {
  const { problem } = task;
  const size = Math.min(MOST_ROWS, Math.floor(MOST_CELLS / problem.predictors.length));
  const rows = stratifiedSample(
    problem,
    allRows(problem.rows),
    size,
    createRandom(DEFAULT_SEED, 'corpus-sample'),
  );
  return analysisOf(
    { ...task, problem: takeRows(problem, rows), tableRows: gatherInts(task.tableRows, rows) },
    { ...options, allRows: true },
  );
}

/** Changes whenever the cells, their types or the folds do. */
export function stampOf({ task: { problem }, plan }: Analysis): string {
  const hash = createHash('sha256').update(problem.labels);
  for (const column of problem.predictors) {
    // NaN has many bit patterns, and which one arithmetic gives depends on the processor.
    hash
      .update(column.type)
      .update(
        isNumberColumn(column)
          ? column.values.map((value) => (Number.isNaN(value) ? Infinity : value))
          : column.codes,
      );
  }
  for (const { test } of plan.splits) hash.update(test.rows);
  return hash.digest('hex').slice(0, 12);
}
