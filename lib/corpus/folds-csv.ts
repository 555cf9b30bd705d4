import type { Analysis } from '@/lib/analysis/pipeline';
import { toCsv } from '@/lib/table/write-csv';

/**
 * A line for each row that is learned from: its number among the file's data rows, its class, the fold that tests it,
 * and whether each fold trains or tests on it. Forward and sampled folds do not follow from the test fold alone.
 */
export function foldsCsv({ task: { problem, tableRows }, plan: { splits } }: Analysis): string {
  const parts = splits.map(({ train, test }) => {
    const part = Array<string | null>(problem.rows).fill(null);
    for (const row of train.rows) part[row] = 'train';
    for (const row of test.rows) part[row] = 'test';
    return part;
  });
  const lines = Array.from(problem.labels, (label, row) => {
    const uses = parts.map((part) => part[row]);
    return [tableRows[row] + 1, problem.classes[label], uses.indexOf('test') + 1 || null, ...uses];
  });
  return toCsv([['row', 'class', 'fold', ...splits.map((_, fold) => `fold${fold + 1}`)], ...lines]);
}
