import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { commonest, filledCells, isBlank, type Batch, type GridOptions, type Row } from '../grid';
import { isHeader, isSubheading, isUnitsRow, isValue } from './header';
import { checkShape } from '../limits';
import { tidyName } from '../names';
import { preambleLength } from './preamble';
import { countOf, quote, quoteSome } from '@/lib/core/wording';

const SAMPLE_ROWS = 200;

const MOST_SUBHEADINGS = 3;

/** Where the table starts in a file or a sheet. */
export interface Layout {
  names: string[];
  header: boolean;
  skipRows: number;
  firstDataLine: number;
  /** The first data rows. */
  sample: Row[];
  notices: Notice[];
}

export function emptyFile(): InputError {
  return new InputError(
    'empty-file',
    'The file is empty. Export the table again, with one example in each row.',
  );
}

/** R's write.table names every column but the first, which holds row names. */
function lacksRowNamesHeading(names: Row, rows: Row[], delimiter: string | undefined): boolean {
  if ((delimiter !== ' ' && delimiter !== '\t') || rows.length < 2) return false;
  const oneLonger =
    rows.every((row) => row.length === names.length + 1) && rows.some((row) => !isBlank(row.at(-1)));
  return oneLonger && new Set(rows.map((row) => row[0])).size === rows.length;
}

/** A spreadsheet that opens a CSV file with the wrong separator puts each whole line in one cell. */
function refuseUnsplit(rows: Row[]): void {
  if (rows.length < 3 || rows.some((row) => filledCells(row).length > 1)) return;
  const lines = rows.map((row) => row.join(''));
  const separator = [',', ';', '\t'].find((mark) => {
    const { value, share } = commonest(lines.map((line) => line.split(mark).length));
    return value > 1 && share > 0.9 && lines[0].split(mark).length === value;
  });
  if (!separator) return;
  throw new InputError(
    'one-column',
    `Each row is a single cell, such as ${quote(lines[0])}. Check the separator, or split the rows ` +
      'in a spreadsheet (Data > Text to Columns) and save the file again.',
    ['delimiter'],
  );
}

export function findLayout(batch: Batch, options: GridOptions, delimiter?: string): Layout {
  const indices: number[] = [];
  for (let index = 0; index < batch.rows.length && indices.length < SAMPLE_ROWS; index++) {
    if (!batch.rows[index].every(isBlank)) indices.push(index);
  }
  if (indices.length === 0) {
    if (!options.skipRows && options.sheet !== undefined)
      throw new InputError('empty-sheet', `The sheet ${quote(options.sheet)} is empty. Choose another.`, [
        'sheet',
      ]);
    if (!options.skipRows) throw emptyFile();
    throw new InputError(
      'no-rows',
      `Nothing is left after skipping ${countOf(options.skipRows, 'line')}. Skip fewer.`,
      ['skipRows'],
    );
  }
  const rows = indices.map((index) => batch.rows[index]);
  checkShape(0, commonest(rows.map((row) => row.length)).value);
  const lineOf = (row: number) =>
    batch.lineOf(row < rows.length ? indices[row] : indices[rows.length - 1] + 1);
  if (!options.knownNames) refuseUnsplit(rows);
  const notices: Notice[] = [];
  const note = (code: string, message: string, option?: string) =>
    notices.push({ code, level: 'info', message, ...(option && { options: [option] }) });

  const followsGap = (row: number) => indices[row] - indices[row - 1] > 1;
  const top = options.skipRows === undefined ? preambleLength(rows, followsGap, options.knownNames) : 0;
  const skipRows = lineOf(top) - 1;
  if (top > 0) {
    note(
      'skipped-lines',
      `Skipped ${countOf(skipRows, 'line')} above the table, starting with ${quote(filledCells(rows[0]).join(' '))}. ` +
        'If that is wrong, set the lines to skip.',
      'skipRows',
    );
  }

  let names = rows[top];
  const below = rows.slice(top + 1);
  if (options.header !== false && lacksRowNamesHeading(names, below, delimiter)) {
    names = ['', ...names];
    note(
      'row-names',
      'The header has one name fewer than the rows have cells, so the first column was taken for row names.',
    );
  }
  const isKnown = names.some((name) => options.knownNames?.has(tidyName(name)));
  const header = options.header ?? (isKnown || isHeader(names, below));
  if (options.header === undefined && !header) {
    note(
      'no-header',
      `The first row (${quoteSome(filledCells(names))}) looks like data, so the columns are named column1, column2 and so on. ` +
        'If it holds names, turn the header on.',
      'header',
    );
  } else if (
    options.header === undefined &&
    !isKnown &&
    filledCells(names).filter(isValue).length > names.length / 2
  ) {
    note(
      'numbers-as-names',
      `The first row (${quoteSome(filledCells(names))}) was taken for names. If it is data, turn the header off.`,
      'header',
    );
  }

  let first = header ? top + 1 : top;
  while (header && !options.asIs && first <= top + MOST_SUBHEADINGS && first < rows.length - 1) {
    const [row, ...rest] = rows.slice(first);
    if (!isUnitsRow(row, rest) && !isSubheading(row, rest)) break;
    note(
      'units-row',
      `Left out line ${lineOf(first)} (${quoteSome(filledCells(row))}), which holds units or headings and no data.`,
    );
    first++;
  }
  checkShape(0, names.length);
  return {
    names: header ? names : names.map(() => ''),
    header,
    skipRows,
    // Blank rows at the top of new rows are rows too.
    firstDataLine: options.knownNames && header ? batch.lineOf(indices[first - 1] + 1) : lineOf(first),
    sample: rows.slice(first),
    notices,
  };
}
