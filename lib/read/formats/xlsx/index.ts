import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { countOf, formatCount } from '@/lib/core/wording';
import type { Batch, Grid, GridOptions } from '../../grid';
import { BodyReader } from '../../layout/body';
import { findLayout } from '../../layout/layout';
import { checkShape } from '../../limits';
import { damaged, openArchive } from './archive';
import { chooseSheet } from './choose-sheet';
import { fillAcross, fillDown } from './merged';
import type { Sheet } from './sheet';
import { Strays } from './strays';
import { readWorkbook } from './workbook';

const BATCH_CELLS = 20_000;
const LAYOUT_ROWS = 1000;
/** A few empty columns may be a table's own, if it has no header. */
const WIDEST_GAP = 20;

async function readChosenSheet(bytes: Buffer, options: GridOptions) {
  try {
    const book = await readWorkbook(await openArchive(bytes));
    return { ...(await chooseSheet(book, options)), sheets: book.sheets.map(({ name }) => name) };
  } catch (error) {
    throw error instanceof InputError ? error : damaged();
  }
}

/** The columns up to the last filled one, without the wide gaps. */
function usedColumns({ filled }: Sheet): number[] {
  const columns: number[] = [];
  let gap: number[] = [];
  filled.forEach((cells, column) => {
    if (cells === 0) return gap.push(column);
    columns.push(...(gap.length <= WIDEST_GAP ? gap : []), column);
    gap = [];
  });
  return columns;
}

function batchOf(sheet: Sheet, columns: number[], start: number, length: number): Batch {
  const isWhole = columns.at(-1) === columns.length - 1;
  const rows = Array.from({ length: Math.min(length, sheet.height - start) }, (_, index) => {
    const row = sheet.row(start + index);
    return isWhole && row.length === columns.length ? row : columns.map((column) => row[column] ?? '');
  });
  return { rows, lineOf: (index) => start + index + 1 };
}

function cellNotices({ errorCells, unsavedFormulas }: Sheet): Notice[] {
  const notices: Notice[] = [];
  if (errorCells > 0) {
    const message = `Errors such as #DIV/0! are read as missing cells. The sheet has ${formatCount(errorCells)}.`;
    notices.push({ code: 'error-cells', level: 'info', message });
  }
  if (unsavedFormulas > 0) {
    const message = `Read ${countOf(unsavedFormulas, 'formula')} without a saved value as missing. Open the workbook in a spreadsheet and save it again.`;
    notices.push({ code: 'unsaved-formulas', level: 'warning', message });
  }
  return notices;
}

export async function openXlsx(bytes: Buffer, gzipped: boolean, options: GridOptions): Promise<Grid> {
  const { sheet, sheets, notices } = await readChosenSheet(bytes, options);
  const strays = new Strays(sheet);
  strays.cutRows();
  if (!options.asIs) fillDown(sheet);
  let top = options.skipRows ?? 0;
  while (top < sheet.height && sheet.row(top).length === 0) top++;
  const layoutOf = (columns: number[]) => findLayout(batchOf(sheet, columns, top, LAYOUT_ROWS), options);

  const used = usedColumns(sheet);
  const draft = layoutOf(used);
  const columns = strays.keptAmong(used, draft);
  const layout = columns.length < used.length ? layoutOf(columns) : draft;
  const { skipRows, header, names, firstDataLine } = layout;
  checkShape(sheet.height - firstDataLine + 1, columns.length);
  if (!options.asIs) fillAcross(sheet, firstDataLine - 1);

  const body = new BodyReader(layout, options, 'Row');
  function* batches(): Generator<Batch> {
    const length = Math.ceil(BATCH_CELLS / columns.length);
    for (let start = firstDataLine - 1; start < sheet.height; start += length)
      yield batchOf(sheet, columns, start, length);
  }
  return {
    format: { kind: 'xlsx', gzipped, sheet: sheet.name, sheets, skipRows, header },
    names,
    isStoredNumber: (column, value) => !sheet.doubtfulTexts.get(columns[column])?.has(value),
    expectedRows: sheet.height,
    rows: () => body.read(batches()),
    notices: () => [
      ...notices,
      ...cellNotices(sheet),
      ...strays.notices(),
      ...layout.notices,
      ...body.notices(),
    ],
  };
}
