// A row of totals that no word marks. Only the typed columns can show it, so the file is then read again.
import type { Notice } from '@/lib/core/notice';
import { isNumberColumn, type Column } from '@/lib/table/types';
import type { Grid } from '../grid';

/** A spreadsheet adds up exact values but saves rounded ones. */
const ROUNDING = 1e-3;
const FEWEST_ROWS = 4;
/** In a shorter table, one column's last cell may be its sum by chance. */
const FEWEST_ROWS_FOR_ONE_SUM = 12;

/** `sum` is also beyond every value above it; `trivial`, as in a column of zeros, proves nothing. */
type LastCell = 'blank' | 'sum' | 'trivial' | 'data';

function lastCellOf(column: Column, last: number): LastCell {
  if (!isNumberColumn(column)) return column.codes[last] < 0 ? 'blank' : 'data';
  const { values } = column;
  if (Number.isNaN(values[last])) return 'blank';
  let [sum, largest] = [0, 0];
  for (let row = 0; row < last; row++) {
    sum += values[row] || 0;
    largest = Math.max(largest, Math.abs(values[row] || 0));
  }
  if (Math.abs(sum - values[last]) > ROUNDING * Math.max(largest, Math.abs(sum))) return 'data';
  return Math.abs(sum) > (1 + ROUNDING) * largest ? 'sum' : 'trivial';
}

/** Whether the last row holds nothing but the sums of the rows above it. */
export function endsInSums(columns: readonly Column[], rows: number): boolean {
  if (rows < FEWEST_ROWS) return false;
  let sums = 0;
  for (const column of columns) {
    const cell = lastCellOf(column, rows - 1);
    if (cell === 'data') return false;
    if (cell === 'sum') sums++;
  }
  return sums >= (rows < FEWEST_ROWS_FOR_ONE_SUM ? 2 : 1);
}

const NOTICE: Notice = {
  code: 'totals-row',
  level: 'info',
  message: 'Left out the last row of figures, which holds the sums of the rows above it.',
};

/** The grid without the last of its `rows` rows. */
export function withoutSums(grid: Grid, rows: number): Grid {
  return {
    ...grid,
    async *rows() {
      let left = rows - 1;
      for await (const batch of grid.rows()) {
        if (left > 0) yield batch.slice(0, left);
        left -= batch.length;
      }
    },
    notices: () => [...grid.notices(), NOTICE],
  };
}
