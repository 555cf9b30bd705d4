import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { quote, quoteSome } from '@/lib/core/wording';
import type { GridOptions } from '../../grid';
import { emptyFile } from '../../layout/layout';
import { tidyName } from '../../names';
import { readSheet, type Sheet } from './sheet';
import type { SheetEntry, Workbook } from './workbook';

const HEADER_ROWS = 40;

function sheetNamed({ sheets }: Workbook, wanted: string): SheetEntry {
  const entry =
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (entry) return entry;
  throw new InputError(
    'unknown-sheet',
    `The workbook has no sheet ${quote(wanted)} with cells. Choose one of ${quoteSome(sheets.map(({ name }) => name))}.`,
    ['sheet'],
  );
}

function holdsNames(sheet: Sheet, names: GridOptions['knownNames']): boolean {
  const knownIn = (index: number) => sheet.row(index).filter((cell) => names?.has(tidyName(cell))).length;
  return (
    names !== undefined &&
    Array.from({ length: HEADER_ROWS }, (_, index) => knownIn(index)).includes(names.size)
  );
}

/** The sheets with cells, the likeliest first. */
async function rank(book: Workbook, entries: SheetEntry[], { knownNames }: GridOptions) {
  const ranked: { sheet: Sheet; fits: boolean }[] = [];
  for (const entry of entries) {
    const sheet = await readSheet(book, entry);
    if (sheet.cells > 0) ranked.push({ sheet, fits: holdsNames(sheet, knownNames) });
  }
  return ranked.sort((a, b) => +b.fits - +a.fits || b.sheet.cells - a.sheet.cells);
}

/** The sheet that the user names, else the largest of those that a spreadsheet shows. */
export async function chooseSheet(
  book: Workbook,
  options: GridOptions,
): Promise<{ sheet: Sheet; notices: Notice[] }> {
  if (options.sheet !== undefined)
    return { sheet: await readSheet(book, sheetNamed(book, options.sheet)), notices: [] };
  const hidden = book.sheets.filter((entry) => entry.hidden);
  const visible = await rank(
    book,
    book.sheets.filter((entry) => !entry.hidden),
    options,
  );
  const [best, ...others] = visible.length > 0 ? visible : await rank(book, hidden, options);
  if (!best) throw emptyFile();
  const { sheet } = best;
  const rivals = others.map((other) => other.sheet.name);
  if (others[0]?.fits) {
    throw new InputError(
      'ambiguous-sheet',
      `The new rows may be on the sheet ${quote(sheet.name)} or on ${quoteSome(rivals)}. Save them in a file of their own.`,
    );
  }
  const unseen = visible.length > 0 ? hidden.map(({ name }) => name) : [];
  const passedOver = [
    rivals.length > 0 && quoteSome(rivals),
    unseen.length > 0 && `the hidden ${quoteSome(unseen)}`,
  ]
    .filter(Boolean)
    .join(' or ');
  const message = `Read the ${rivals.length > 0 ? 'largest sheet, ' : 'sheet '}${quote(sheet.name)}, and not ${passedOver}. To read another, choose the sheet.`;
  return {
    sheet,
    notices: passedOver ? [{ code: 'sheet', level: 'info', message, options: ['sheet'] }] : [],
  };
}
