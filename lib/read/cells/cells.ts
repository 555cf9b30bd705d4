import type { Row } from '../grid';
import { BARE_NUMBER, EXACT_DIGITS } from './numbers';
import { WordList } from './word-list';

/**
 * A cell's style says how to spell it again. Below COMMA it is the number of decimals after a point;
 * from COMMA it is COMMA plus the number of decimals after a comma.
 */
export const COMMA = 16;
/** A number whose spelling (an exponent, or many digits) was not kept. */
export const UNSPELLED = 32;
export const WORD = 33;

const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

function resized<T extends Float64Array | Int32Array | Uint8Array>(
  array: T,
  length: number,
  used: number,
): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array.subarray(0, used));
  return copy;
}

/**
 * One column's cells before its type is known. Plain numbers, the bulk of most files, take nine bytes
 * and no string; every other cell is a "word". So the type can be decided from all the rows.
 */
export class Cells {
  length = 0;
  values = new Float64Array(0);
  styles = new Uint8Array(0);
  readonly words = new WordList();
  /** An index into `words` for each cell of the style WORD, in row order. */
  wordCodes = new Int32Array(0);
  wordCells = 0;
  unspelledCells = 0;
  /** A bit for each style of plain number that occurs. */
  plainStyles = 0;
  /** Dashes padded as Excel's accounting formats pad a zero. */
  paddedDashes = 0;

  /** @param spellingsKept Numbers with exponents or many digits count as words until there are this many. */
  constructor(private readonly spellingsKept: number) {}

  get numberCells(): number {
    return this.length - this.wordCells;
  }

  reserve(capacity: number): void {
    this.values = resized(this.values, capacity, this.numberCells > 0 ? this.length : 0);
    this.styles = resized(this.styles, capacity, this.length);
  }

  /** Room must have been reserved. */
  add(rows: Row[], column: number): void {
    for (let row = 0; row < rows.length; row++) {
      const cell = rows[row][column];
      if (!this.addPlainNumber(cell)) this.addOther(cell);
      this.length++;
    }
  }

  finish(): void {
    this.words.close();
    // Spare room would travel with the column to other threads.
    const isRoomy = ({ length }: ArrayLike<number>) => length > 1.06 * this.length + 64;
    if (isRoomy(this.values)) this.reserve(this.length);
    if (isRoomy(this.wordCodes)) this.wordCodes = this.wordCodes.slice(0, this.wordCells);
    this.wordCodes = this.wordCodes.subarray(0, this.wordCells);
    this.values = this.values.subarray(0, this.length);
    this.styles = this.styles.subarray(0, this.length);
  }

  /** The spelling of a cell whose style is not WORD. */
  spellNumber(row: number): string {
    const style = this.styles[row];
    if (style === UNSPELLED) return String(this.values[row]);
    const text = this.values[row].toFixed(style % COMMA);
    return style < COMMA ? text : text.replace('.', ',');
  }

  private addPlainNumber(cell: string): boolean {
    const end = cell.length;
    if (end === 0 || end > EXACT_DIGITS + 2) return false;
    const start = cell.charCodeAt(0) === 45 ? 1 : 0;
    let digits = 0;
    let mark = -1;
    let style = 0;
    for (let at = start; at < end; at++) {
      const code = cell.charCodeAt(at);
      if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
      else if (mark < 0 && (code === 46 || code === 44)) {
        mark = at;
        style = code === 44 ? COMMA : 0;
      } else return false;
    }
    const wholeDigits = (mark < 0 ? end : mark) - start;
    const decimals = mark < 0 ? 0 : end - mark - 1;
    if (wholeDigits === 0 || mark === end - 1 || wholeDigits + decimals > EXACT_DIGITS) return false;
    // 007 and -0 could not be spelled again.
    if ((wholeDigits > 1 && cell.charCodeAt(start) === 48) || (start === 1 && digits === 0)) return false;
    this.values[this.length] = (start === 1 ? -digits : digits) / POWERS_OF_TEN[decimals];
    this.styles[this.length] = style + decimals;
    this.plainStyles |= 1 << (style + decimals);
    return true;
  }

  private addOther(cell: string): void {
    const text = cell.trim();
    if ((text.length < cell.length && this.addPlainNumber(text)) || this.addUnspelledNumber(text)) return;

    if (text.length === 1 && /^ +- {2,3}$/.test(cell)) this.paddedDashes++;
    if (this.wordCells === this.wordCodes.length) {
      // Room costs no memory until it is written to, but each copy does.
      const room = Math.min(this.styles.length, 16 * this.wordCells + 16);
      this.wordCodes = resized(this.wordCodes, room, this.wordCells);
    }
    this.wordCodes[this.wordCells++] = this.words.add(text);
    this.styles[this.length] = WORD;
  }

  private addUnspelledNumber(text: string): boolean {
    if (this.words.length < this.spellingsKept || text === '' || text.charCodeAt(0) > 57) return false;
    // Number is slow to refuse a text, and after one word another is likely.
    if (this.styles[this.length - 1] === WORD && !BARE_NUMBER.test(text)) return false;
    const value = Number(text);
    if (!Number.isFinite(value)) return false;
    // Digits alone may be a code, and Number also takes 0x1F.
    if (Number.isInteger(value) && !(BARE_NUMBER.test(text) && /[.eE]/.test(text))) return false;
    this.values[this.length] = value;
    this.styles[this.length] = UNSPELLED;
    this.unspelledCells++;
    return true;
  }
}
