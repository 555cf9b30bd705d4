// The cleaned table that a script reads: what the learners saw, with the part that each row played in each fold.
import type { Notice } from '@/lib/core/notice';
import { foldTrainingRows } from '@/lib/evaluation/cross-validation';
import { takeFile } from '@/lib/model/checks';
import { uniqueNames } from '@/lib/read/names';
import { isNumberColumn, type Column, type Source } from '@/lib/table/types';
import { startsLikeFormula, toCsv } from '@/lib/table/write-csv';
import type { Analysis } from '../pipeline';
import type { DoneResult } from '../report';
import { intakeFor } from '../train';
import { scriptColumns } from './columns';

const BLOCK_CELLS = 100_000;
const PARTS = ['', 'train', 'test'];

/** Text as the table holds it: no spreadsheet runs it, and texts that differ stay different. */
export function guarded(text: string): string {
  return startsLikeFormula(text) || text.startsWith("'") ? `'${text}` : text;
}

/** The names of the cleaned files' columns. Those that we add give way to the user's. */
export function headingsOf({ task: { problem, dataset }, plan }: Analysis) {
  const own = [...scriptColumns(problem).map(({ name }) => name), dataset.target];
  const added = ['row', 'note', ...plan.splits.map((_, fold) => `fold_${fold + 1}`)];
  const [row, note, ...folds] = uniqueNames([...own, ...added]).names.slice(own.length);
  return { predictors: own.slice(0, -1).map(guarded), target: guarded(dataset.target), folds, row, note };
}

/** Dates are days since 1970 and ordered levels are ranks, so that a script has nothing to parse. */
function writerOf(column: Column): (row: number) => string | number {
  if (isNumberColumn(column)) return (row) => (Number.isNaN(column.values[row]) ? '' : column.values[row]);
  const { codes, levels } = column;
  let unseen = '(unseen)';
  while (levels.includes(unseen)) unseen += '*';
  const cells = column.type === 'ordinal' ? [...levels.keys()] : [...levels.map(guarded), unseen];
  return (row) => cells[codes[row]] ?? '';
}

/** As pieces of one CSV file. It is for one result, which may have trained on a sample. */
export function* cleanedTable(analysis: Analysis, { sample }: Pick<DoneResult, 'sample'>): Generator<string> {
  const { task, plan, seed } = analysis;
  const { problem } = task;
  const folds = plan.splits.map(({ test }, fold) => {
    const parts = new Uint8Array(problem.rows);
    for (const row of foldTrainingRows(problem, plan, fold, { seed, mostRows: sample?.trainingRows }))
      parts[row] = 1;
    for (const row of test.rows) parts[row] = 2;
    return (row: number) => PARTS[parts[row]];
  });
  const classes = problem.classes.map(guarded);
  const writers = [
    ...scriptColumns(problem).map(writerOf),
    (row: number) => classes[problem.labels[row]],
    ...folds,
  ];
  const headings = headingsOf(analysis);
  yield toCsv([[...headings.predictors, headings.target, ...headings.folds]]);
  const block = Math.ceil(BLOCK_CELLS / writers.length);
  for (let start = 0; start < problem.rows; start += block) {
    const length = Math.min(block, problem.rows - start);
    yield toCsv(Array.from({ length }, (_, index) => writers.map((write) => write(start + index))));
  }
}

/** New rows, cleaned as the table was: each with its number in the file, and the note that Predict would give it. */
export async function cleanedRows(
  analysis: Analysis,
  source: Source,
): Promise<{ notices: Notice[]; csv: AsyncIterable<string> }> {
  const { rows, predictors, spelledRows, noteOn, notices } = await takeFile(intakeFor(analysis), source);
  const writers = scriptColumns(analysis.task.problem, predictors, rows).map(writerOf);
  const headings = headingsOf(analysis);
  async function* pieces() {
    yield toCsv([[headings.row, ...headings.predictors, headings.note]]);
    let next = 0;
    for await (const batch of spelledRows()) {
      yield toCsv(
        batch.map((cells) => {
          const row = next++;
          return [row + 1, ...writers.map((write) => write(row)), noteOn?.(row, cells) ?? ''];
        }),
      );
    }
  }
  return { notices, csv: pieces() };
}
