import { unzipSync } from 'fflate';
import readXlsxFile, { type Sheet } from 'read-excel-file/universal';
import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { BodyReader } from '../layout/body';
import { spellDate } from '../cells/dates';
import type { Batch, Grid, GridOptions } from '../grid';
import { emptyFile, findLayout } from '../layout/layout';
import { checkBytes, checkShape } from '../limits';
import { tidyName } from '../names';
import { notATable } from './not-a-table';
import { quote, quoteSome, formatCount } from '@/lib/core/wording';

const BATCH_CELLS = 100_000;
const LAYOUT_ROWS = 1000;
const LAST_EXCEL_ROW = 1_048_576;
/** A row, or a cell that is not empty. */
const ADDRESS = /<(?:\w+:)?(?:row|c)\s(?:[^<>]*?\s)?r=["']([A-Z]*)(\d+)["'][^<>]*>/g;
const ERROR_CELL = /<(?:\w+:)?c\s(?:[^<>]*?\s)?t=["']e["']/g;

function damaged(): InputError {
  return new InputError(
    'damaged-file',
    'The workbook is damaged or cut short. Open it in a spreadsheet and save it again, as .xlsx or CSV.',
  );
}

function refuseOtherZip(paths: string[]): never {
  if (paths.includes('xl/workbook.bin')) throw notATable('a binary Excel workbook (.xlsb)');
  if (paths.includes('content.xml')) throw notATable('an OpenDocument file');
  if (paths.some((path) => /^(word|ppt)\//.test(path))) throw notATable('a Word or PowerPoint document');
  if (paths.some((path) => path.endsWith('.iwa'))) throw notATable('an Apple Numbers document');
  throw notATable('a zip archive', 'Unpack it and use the table inside.');
}

/** The rows and columns up to the last filled cell. The library fills that whole rectangle. */
function extentOf(xml: string): { rows: number; columns: number } {
  const extent = { rows: 0, columns: 0 };
  for (const [tag, letters, row] of xml.matchAll(ADDRESS)) {
    if (+row > LAST_EXCEL_ROW) throw damaged();
    if (!letters || tag.endsWith('/>')) continue;
    let column = 0;
    for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
    extent.rows = Math.max(extent.rows, +row);
    extent.columns = Math.max(extent.columns, column);
  }
  return extent;
}

/**
 * The library holds a whole workbook in memory, so the limits are checked before it starts. It also reads an error
 * cell as an empty one, so those are counted here.
 */
function checkWorkbook(bytes: Uint8Array): { errorCells: number } {
  const paths: string[] = [];
  let unzipped = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      paths.push(name);
      unzipped += originalSize;
      return false;
    },
  });
  if (!paths.includes('xl/workbook.xml')) refuseOtherZip(paths);
  checkBytes(unzipped, true);
  let [cells, errorCells] = [0, 0];
  for (const sheet of Object.values(
    unzipSync(bytes, { filter: ({ name }) => /sheet[^/]*(\/[^/]*)?\.xml$/i.test(name) }),
  )) {
    const xml = Buffer.from(sheet.buffer, sheet.byteOffset, sheet.length).toString('latin1');
    if (xml.includes('sheetData>') && !/worksheet>\s*$/.test(xml.slice(-200))) throw damaged();
    const { rows, columns } = extentOf(xml);
    cells += rows * columns;
    if (columns > 0) checkShape(cells / columns, columns);
    errorCells += xml.match(ERROR_CELL)?.length ?? 0;
  }
  return { errorCells };
}

async function readSheets(bytes: Buffer): Promise<{ sheets: Sheet[]; errorCells: number }> {
  try {
    return {
      ...checkWorkbook(bytes),
      sheets: await readXlsxFile(new Uint8Array(bytes).buffer, { trim: false }),
    };
  } catch (error) {
    throw error instanceof InputError ? error : damaged();
  }
}

function spell(cell: unknown): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  // Days in floating point miss the second by a little.
  if (cell instanceof Date) {
    const text = spellDate(new Date(Math.round(cell.getTime() / 10) * 10));
    return text.replace(/^1899-12-3[01] /, '');
  }
  const text = String(cell);
  // A spreadsheet shows 15 digits, so 0.1 + 0.2 is the same class as 0.3.
  if (typeof cell === 'number')
    return text.length > 16 && !Number.isInteger(cell) ? String(+cell.toPrecision(15)) : text;
  return text.replaceAll('\0', '').replace(/\r\n?/g, '\n');
}

function chooseSheet(
  sheets: Sheet[],
  { sheet: wanted, knownNames }: GridOptions,
): { chosen: Sheet; notices: Notice[] } {
  if (wanted !== undefined) {
    const chosen =
      sheets.find(({ sheet }) => sheet === wanted) ??
      sheets.find(({ sheet }) => sheet.toLowerCase() === wanted.toLowerCase());
    if (chosen) return { chosen, notices: [] };
    throw new InputError(
      'unknown-sheet',
      `The workbook has no sheet ${quote(wanted)}. Choose one (--sheet) of ${quoteSome(sheets.map(({ sheet }) => sheet))}.`,
    );
  }
  const isKnown = (cell: unknown) => typeof cell === 'string' && knownNames?.has(tidyName(cell));
  const filled = sheets
    .map((sheet) => ({
      sheet,
      cells: sheet.data.reduce((sum, row) => sum + row.filter((cell) => cell !== null).length, 0),
      fits: sheet.data.slice(0, 40).some((row) => row.filter(isKnown).length === knownNames?.size),
    }))
    .filter(({ cells }) => cells > 0)
    .sort((a, b) => +b.fits - +a.fits || b.cells - a.cells);
  if (filled.length === 0) throw emptyFile();
  const [chosen, ...others] = filled.map(({ sheet }) => sheet);
  const rivals = quoteSome(others.map(({ sheet }) => sheet));
  if (filled[1]?.fits) {
    throw new InputError(
      'ambiguous-sheet',
      `The new rows may be on the sheet ${quote(chosen.sheet)} or on ${rivals}. Save them in a file of their own.`,
    );
  }
  const message = `Read the largest sheet, ${quote(chosen.sheet)}, and not ${rivals}. To read another, choose the sheet (--sheet).`;
  return { chosen, notices: others.length > 0 ? [{ code: 'sheet', level: 'info', message }] : [] };
}

export async function openXlsx(bytes: Buffer, gzipped: boolean, options: GridOptions): Promise<Grid> {
  const { sheets, errorCells } = await readSheets(bytes);
  const { chosen, notices } = chooseSheet(sheets, options);
  const { data, sheet } = chosen;
  if (errorCells > 0) {
    const message = `Errors such as #DIV/0! are read as missing cells. The workbook has ${formatCount(errorCells)}.`;
    notices.push({ code: 'error-cells', level: 'info', message });
  }
  const batchFrom = (start: number, length: number): Batch => ({
    rows: data.slice(start, start + length).map((row) => row.map(spell)),
    lineOf: (index) => start + index + 1,
  });
  const firstFilled = data.findIndex(
    (row, index) => index >= (options.skipRows ?? 0) && row.some((cell) => cell !== null),
  );
  const layout = findLayout(batchFrom(firstFilled < 0 ? data.length : firstFilled, LAYOUT_ROWS), options);
  const body = new BodyReader(layout, options, 'Row');
  function* batches(): Generator<Batch> {
    const length = Math.ceil(BATCH_CELLS / layout.names.length);
    for (let start = layout.firstDataLine - 1; start < data.length; start += length)
      yield batchFrom(start, length);
  }
  const { skipRows, header, names } = layout;
  return {
    format: { kind: 'xlsx', gzipped, sheet, sheets: sheets.map(({ sheet }) => sheet), skipRows, header },
    names,
    expectedRows: data.length,
    rows: () => body.read(batches()),
    notices: () => [...notices, ...layout.notices, ...body.notices()],
  };
}
