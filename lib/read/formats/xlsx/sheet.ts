// One pass over a sheet's XML. Merged ranges are listed after the cells, so the rows are kept until then.
import type { Row } from '../../grid';
import { checkBytes } from '../../limits';
import { damaged, type Attributes } from './archive';
import { spellNumber, spellText } from './values';
import { TextRuns, type SheetEntry, type Workbook } from './workbook';

const MOST_ROWS = 1_048_576;
const MOST_COLUMNS = 16_384;
/** No cell holds it. */
const SEPARATOR = '\0';
/** Most numbers are stored as they would be spelled, which saves turning them into a double and back. */
const SHORTEST_DECIMAL = /^-?(?:[1-9]\d*(?:\.\d*[1-9])?|0\.\d*[1-9])$/;
/** Text that is a number with a decimal point, or with a point between thousands. */
const DOUBTFUL_TEXT = /^ *-?\d{1,3}\.\d{3} *$/;

/** Rows and columns count from 0, and both ends are included. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export class Sheet {
  /** Each row as one string, which takes a fraction of the memory of its cells. An empty row is a hole. */
  private readonly packed: string[] = [];
  private characters = 0;
  /** How many cells are filled in each column. */
  readonly filled = new Int32Array(MOST_COLUMNS);
  readonly merged: Range[] = [];
  readonly doubtfulTexts = new Map<number, Set<number>>();
  cells = 0;
  errorCells = 0;
  unsavedFormulas = 0;

  constructor(readonly name: string) {}

  get height(): number {
    return this.packed.length;
  }

  /** Up to its last filled cell. */
  row(index: number): Row {
    return this.packed[index]?.split(SEPARATOR) ?? [];
  }

  setRow(index: number, row: Row): void {
    // One long text can be named by any number of cells.
    let added = row.length - (this.packed[index]?.length ?? 0);
    for (const cell of row) added += cell?.length ?? 0;
    checkBytes((this.characters += added), true);
    this.packed[index] = row.join(SEPARATOR);
  }

  /** The nearest row above `index` that has cells, or -1. */
  rowAbove(index: number): number {
    let above = index - 1;
    while (above >= 0 && this.packed[above] === undefined) above--;
    return above;
  }

  cutFrom(index: number): void {
    this.packed.length = index;
  }
}

function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) > 64; at++) column = 26 * column + (address.charCodeAt(at) & 31);
  return column - 1;
}

function rangeOf(reference = ''): Range[] {
  const [, from, top, to, bottom] = /^([A-Z]{1,3})([1-9]\d*):([A-Z]{1,3})([1-9]\d*)$/i.exec(reference) ?? [];
  return from ? [{ top: +top - 1, left: columnOf(from), bottom: +bottom - 1, right: columnOf(to) }] : [];
}

export function columnLetters(column: number): string {
  return (
    (column < 26 ? '' : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26))
  );
}

export async function readSheet(book: Workbook, entry: SheetEntry): Promise<Sheet> {
  const sheet = new Sheet(entry.name);
  const runs = new TextRuns();
  let [rowIndex, column] = [-1, -1];
  let row: Row = [];
  let cell: Attributes = {};
  let stored = '';
  let [inValue, hasFormula] = [false, false];

  function textOfCell(): string {
    const text = cell.t === 's' ? stored && book.texts[+stored] : runs.take() || spellText(stored);
    if (text === undefined) throw damaged();
    if (text.charCodeAt(0) <= 57 && DOUBTFUL_TEXT.test(text))
      sheet.doubtfulTexts.set(column, (sheet.doubtfulTexts.get(column) ?? new Set()).add(Number(text)));
    return text;
  }

  function spellCell(): string {
    const type = cell.t ?? 'n';
    const shown = (cell.s && book.shown[+cell.s]) || 'number';
    if (type === 'n' && shown === 'number' && stored.length <= 15 && SHORTEST_DECIMAL.test(stored))
      return stored;
    if (type === 's' || type === 'str' || type === 'inlineStr') return textOfCell();
    if (type === 'e') sheet.errorCells++;
    else if (stored === '' && hasFormula) sheet.unsavedFormulas++;
    if (type === 'e' || stored.trim() === '') return '';
    if (type === 'b') return /1|true/i.test(stored) ? 'TRUE' : 'FALSE';
    const value = Number(stored);
    return Number.isNaN(value) ? spellText(stored) : spellNumber(value, shown, book.dateSystem);
  }

  function closeCell(): void {
    const text = spellCell();
    if (text === '') return;
    if (!(column >= 0 && column < MOST_COLUMNS)) throw damaged();
    row[column] = text;
    sheet.filled[column]++;
    sheet.cells++;
  }

  await book.archive.parse(entry.path, {
    open(name, attributes) {
      if (name === 'c') {
        cell = attributes();
        // A cell or a row without an address follows the one before it.
        column = cell.r ? columnOf(cell.r) : column + 1;
        stored = '';
        hasFormula = false;
      } else if (name === 'v') inValue = true;
      else if (name === 'row') {
        rowIndex = Number(attributes().r ?? rowIndex + 2) - 1;
        if (!(Number.isInteger(rowIndex) && rowIndex >= 0 && rowIndex < MOST_ROWS)) throw damaged();
        row = sheet.row(rowIndex);
        column = -1;
      } else if (name === 'f') hasFormula = true;
      else if (name === 'mergeCell') sheet.merged.push(...rangeOf(attributes().ref));
      else runs.enter(name, true);
    },
    text(text) {
      if (inValue) stored += text;
      else runs.add(text);
    },
    close(name) {
      if (name === 'v') inValue = false;
      else if (name === 'c') closeCell();
      else if (name === 'row' && row.length > 0) sheet.setRow(rowIndex, row);
      else runs.enter(name, false);
    },
  });
  return sheet;
}
