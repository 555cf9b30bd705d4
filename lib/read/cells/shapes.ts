// The cells of a column differ in their digits, and seldom in anything else. So the grammar of numbers and dates
// is asked once for each shape, such as $9,999.99, and each cell then costs a little arithmetic.
import { unitsOf } from './code-units';

const MOST_SHAPES = 2000;
const [ZERO, NINE] = [48, 57];

/** Reads a cell, which is the whole of `text` or a part of it. */
export type Parser<T> = (text: string, start?: number, end?: number) => T | null;

/** The cell in hand. */
export class Cell {
  text = '';
  units: Uint16Array = new Uint16Array(0);
  start = 0;
  end = 0;

  get spelling(): string {
    return this.text.slice(this.start, this.end);
  }

  /** The number that the digits between two of its places make, whatever stands between them. */
  digits(from: number, to: number): number {
    const { units, start } = this;
    let value = 0;
    for (let at = start + from; at < start + to; at++) {
      const digit = units[at] - ZERO;
      if (digit >= 0 && digit <= 9) value = 10 * value + digit;
    }
    return value;
  }
}

export type Reader<T> = (cell: Cell) => T | null;

const shapeOf = (unit: number) => (unit >= ZERO && unit <= NINE ? NINE : unit);

function hasShape({ units, start, end }: Cell, shape: number[]): boolean {
  if (shape.length !== end - start) return false;
  for (let at = 0; at < shape.length; at++) if (shape[at] !== shapeOf(units[start + at])) return false;
  return true;
}

function hashOf({ units, start, end }: Cell): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + shapeOf(units[at])) | 0;
  return hash >> 2;
}

interface Known<T> {
  shape: number[];
  read: Reader<T> | null;
}

/** `readerOf` is given a cell, and answers for all that have other digits in the same places. Null refuses them all. */
export function byShape<T>(longest: number, readerOf: (example: string) => Reader<T> | null): Parser<T> {
  const latestByLength = new Array<Known<T> | undefined>(longest + 1).fill(undefined);
  // Only the shapes of values: identifiers and free text have no end of shapes.
  const byHash = new Map<number, Known<T>>();
  const cell = new Cell();

  function readAnother(): T | null {
    const length = cell.end - cell.start;
    const hash = hashOf(cell);
    let known = byHash.get(hash);
    if (!known || !hasShape(cell, known.shape)) {
      const shape = new Array<number>(length);
      for (let at = 0; at < length; at++) shape[at] = shapeOf(cell.units[cell.start + at]);
      known = { shape, read: readerOf(cell.spelling) };
    }
    latestByLength[length] = known;
    const value = known.read && known.read(cell);
    if (byHash.size === MOST_SHAPES) byHash.clear();
    if (value !== null) byHash.set(hash, known);
    return value;
  }

  return (text, start = 0, end = text.length) => {
    if (end - start > longest) return null;
    cell.text = text;
    cell.units = unitsOf(text);
    cell.start = start;
    cell.end = end;
    const known = latestByLength[end - start];
    if (!known || !hasShape(cell, known.shape)) return readAnother();
    return known.read && known.read(cell);
  };
}
