import { uniqueNames } from '@/lib/read/names';
import { intakeOf, takeFile } from '@/lib/model/checks';
import type { Source } from '@/lib/table/types';
import { toCsv } from '@/lib/table/write-csv';
import { fitFinalModel } from './final-model';
import { readOptionsOf, type Analysis } from './pipeline';
import type { Candidate } from './report';

/** Rows are predicted in blocks, so that a million rows of many classes never hold all their probabilities. */
const BLOCK_ROWS = 20_000;
const PROBABILITY_DIGITS = 1e6;

/**
 * The new rows as the file spells them, each followed by its predicted label and class probabilities,
 * as pieces of one CSV file. Whatever is wrong with the rows is thrown before the first piece.
 */
export async function* predictCsv(
  analysis: Analysis,
  candidate: Candidate,
  source: Source,
  { threshold, onTrained }: { threshold?: number; onTrained?(trainingRows: number): void } = {},
): AsyncGenerator<string> {
  const { task } = analysis;
  const { classes } = task.problem;
  const { rows, predictors, names, spelledRows, noteOn } = await takeFile(
    intakeOf(task, readOptionsOf(analysis.options)),
    source,
  );
  const model = fitFinalModel(analysis, candidate);
  onTrained?.(model.trainingRows);
  const predictFrom = (start: number) => {
    const block = Int32Array.from(
      { length: Math.min(BLOCK_ROWS, rows - start) },
      (_, index) => start + index,
    );
    return model.predict({ columns: predictors, rows: block }, threshold);
  };
  let block = predictFrom(0);

  const added = [
    `predicted_${task.dataset.target}`,
    ...classes.map((label) => `probability_${label}`),
    ...(noteOn ? ['note'] : []),
  ];
  yield toCsv([[...names, ...uniqueNames([...names, ...added]).names.slice(names.length)]]);

  let row = 0;
  for await (const batch of spelledRows()) {
    const lines = batch.map((cells) => {
      const at = row % BLOCK_ROWS;
      if (at === 0 && row > 0) block = predictFrom(row);
      const own = block.probabilities.subarray(at * classes.length, (at + 1) * classes.length);
      const probabilities = Array.from(
        own,
        (value) => Math.round(value * PROBABILITY_DIGITS) / PROBABILITY_DIGITS,
      );
      const note = noteOn ? [noteOn(row, cells)] : [];
      row++;
      return [...cells, classes[block.labels[at]], ...probabilities, ...note];
    });
    yield toCsv(lines);
  }
}
