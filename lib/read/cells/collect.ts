import { InputError } from '@/lib/core/errors';
import { Cells } from './cells';
import { ReadAgain, type Grid, type Row } from '../grid';
import { checkShape, LIMITS } from '../limits';
import { BARE_NUMBER } from './numbers';
import { detach } from './word-list';

const HEAD_ROWS = 20;
/** Shared among the columns, so that a wide table of long decimals keeps few strings. */
const SPELLINGS_KEPT = 50_000;

export interface Collected {
  rows: number;
  columns: Cells[];
  head: Row[];
}

/** Empties the cells that the user calls missing. -999 also stands for -999.0. */
function blankerOf(missing: string[]): (rows: Row[]) => Row[] {
  if (missing.length === 0) return (rows) => rows;
  const texts = new Set(missing.map((text) => text.trim()));
  const numbers = new Set([...texts].filter((text) => BARE_NUMBER.test(text)).map(Number));
  const isMissing = (text: string) =>
    texts.has(text) || (numbers.size > 0 && text.includes('.') && numbers.has(Number(text)));
  return (rows) => rows.map((row) => row.map((cell) => (isMissing(cell.trim()) ? '' : cell)));
}

async function collectOnce(grid: Grid, missing: string[], spelledOut: Set<number>): Promise<Collected> {
  const width = grid.names.length;
  const spellingsKept = Math.min(LIMITS.classes, Math.ceil(SPELLINGS_KEPT / width));
  const columns = grid.names.map((_, index) => new Cells(spelledOut.has(index) ? Infinity : spellingsKept));
  const blankMissing = blankerOf(missing);
  const head: Row[] = [];
  let rows = 0;
  let capacity = 0;
  for await (const batch of grid.rows()) {
    rows += batch.length;
    checkShape(rows, width);
    if (rows > capacity) {
      const doubled = Math.min(Math.max(2 * capacity, 128), Math.floor(LIMITS.cells / width));
      capacity = Math.max(rows, capacity === 0 ? (grid.expectedRows ?? doubled) : doubled);
      for (const cells of columns) cells.reserve(capacity);
    }
    for (const row of batch.slice(0, HEAD_ROWS - head.length)) head.push(row.map(detach));
    const cleaned = blankMissing(batch);
    for (let index = 0; index < width; index++) columns[index].add(cleaned, index);
  }
  if (rows === 0) {
    throw new InputError(
      'no-rows',
      'The file has column names but no rows of data. Export the table again, with its rows.',
    );
  }
  for (const cells of columns) cells.finish();
  return { rows, columns, head };
}

/** Reads every row. The columns in `spelledOut` keep the spelling of every cell. */
export async function collect(
  grid: Grid,
  missing: string[] = [],
  spelledOut = new Set<number>(),
): Promise<Collected> {
  try {
    return await collectOnce(grid, missing, spelledOut);
  } catch (error) {
    if (error instanceof ReadAgain) return collect(grid, missing, spelledOut);
    throw error;
  }
}
