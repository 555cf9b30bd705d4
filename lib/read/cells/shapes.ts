// The cells of a column differ in their digits, and seldom in anything else. So the grammar of numbers and dates
// is asked once for each shape, such as $9,999.99, and each cell then costs a little arithmetic.

const MOST_SHAPES = 2000;
const [ZERO, NINE] = [48, 57];
/** No number or date is longer. */
const LONGEST = 400;

/** The characters of the cell in hand, and of its shape. */
const characters = new Uint16Array(LONGEST);
const shape = new Uint16Array(LONGEST);

/** The number that the digits of the cell in hand make between two places, whatever stands between them. */
export function digitsBetween(start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    if (shape[at] === NINE) value = 10 * value + (characters[at] - ZERO);
  }
  return value;
}

function isInHand(known: number[], length: number): boolean {
  if (known.length !== length) return false;
  for (let at = 0; at < length; at++) if (known[at] !== shape[at]) return false;
  return true;
}

export type Reader<T> = (cell: string) => T | null;

/**
 * `readerOf` is given a cell, and must answer for all of its shape: those with other digits in the same places, of
 * which the first is 0 in both or in neither. Its reader may use `digitsBetween`.
 */
export function byShape<T>(readerOf: (example: string) => Reader<T> | null): Reader<T> {
  const readers = new Map<number, { shape: number[]; read: Reader<T> | null }>();
  return (cell) => {
    const { length } = cell;
    if (length > LONGEST) return null;
    let hash = 0;
    let hasDigit = false;
    for (let at = 0; at < length; at++) {
      let code = (characters[at] = cell.charCodeAt(at));
      if (code >= ZERO && code <= NINE) {
        if (hasDigit || code !== ZERO) code = NINE;
        hasDigit = true;
      }
      shape[at] = code;
      hash = (31 * hash + code) & 0x1ffffff;
    }
    let known = readers.get(hash);
    if (!known || !isInHand(known.shape, length)) {
      if (readers.size === MOST_SHAPES) readers.clear();
      known = { shape: new Array(length), read: readerOf(cell) };
      for (let at = 0; at < length; at++) known.shape[at] = shape[at];
      readers.set(hash, known);
    }
    return known.read && known.read(cell);
  };
}
