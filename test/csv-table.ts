import { createRandom } from '@/lib/core/random';
import { readTable } from '@/lib/read';
import { bytesSource } from '@/lib/read/source';
import { prepareTask } from '@/lib/roles/task';

export function tableFromText(text, name = 'table.csv', options = {}) {
  return readTable(bytesSource(name, new TextEncoder().encode(text)), options);
}

/** A table read from CSV. Each column is a function of the row number and a seeded random source. */
export function csvTable(rows, columns, options = {}) {
  const random = createRandom(7);
  const lines = Array.from({ length: rows }, (_, row) =>
    Object.values(columns).map((cell) => cell(row, random) ?? ''),
  );
  return tableFromText(
    [Object.keys(columns), ...lines].map((cells) => cells.join(',')).join('\n'),
    'table.csv',
    options,
  );
}

/** Cells of a measurement that says nothing. */
export const noise = (_, random) => random.normal().toFixed(4);

export const yesOrNo = (row) => (row % 2 ? 'yes' : 'no');

/** The task of predicting `y` from `columns` and a column of noise, with its columns and notices by name and code. */
export async function taskOf(rows, columns, options = {}) {
  const table = await csvTable(rows, { noise, y: yesOrNo, ...columns }, options);
  const task = prepareTask(table, { target: 'y', ...options });
  return {
    ...task,
    column: (name) => task.dataset.columns.find((column) => column.name === name),
    notice: (code) => task.notices.find((notice) => notice.code === code),
    predictors: task.problem.predictors.map(({ name }) => name),
  };
}
