import { WORD, type Cells } from './cells';

/** A column as its different texts, in order of first appearance. */
export interface Spellings {
  texts: string[];
  counts: ArrayLike<number>;
  /** An index into `texts` for each row. */
  codes: Int32Array;
}

export function spellingsOf(cells: Cells): Spellings {
  const { length, styles, values } = cells;
  const words = cells.words.distinct(cells.wordCodes);
  if (cells.numberCells === 0) return words;
  const texts: string[] = [];
  const counts: number[] = [];
  const codes = new Int32Array(length);
  const codesByStyle: Map<number, number>[] = [];
  for (let row = 0, word = 0; row < length; row++) {
    const style = styles[row];
    const key = style === WORD ? words.codes[word++] : values[row];
    const known = (codesByStyle[style] ??= new Map());
    let code = known.get(key);
    if (code === undefined) {
      known.set(key, (code = texts.length));
      texts.push(style === WORD ? words.texts[key] : cells.spellNumber(row));
      counts.push(0);
    }
    codes[row] = code;
    counts[code]++;
  }
  return { texts, counts, codes };
}

/** Whether more than `most` different values are known, found without counting them all. */
export function hasMoreValuesThan(
  values: Float64Array,
  most: number,
  skip?: (row: number) => boolean,
): boolean {
  const seen = new Set<number>();
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row]) && !skip?.(row) && seen.add(values[row]).size > most) return true;
  }
  return false;
}
