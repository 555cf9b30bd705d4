import { quote } from '@/lib/core/wording';
import type { Row } from '../../grid';
import { badArff } from './header';
import { QUOTED, splitAtCommas, splitWords, unquote } from './tokens';

const WEIGHT = /,\s*\{\s*[\d.eE+-]+\s*\}$/;
const SPARSE_ENTRY = new RegExp(String.raw`\s*(\d+)\s+(${QUOTED}|[^,]+)\s*(?:,|$)`, 'gy');

export interface ArffRow {
  /** A dense row may have the wrong number of them. */
  cells: Row;
  weighted: boolean;
}

const cellOf = (token: string) => (token === '?' ? '' : unquote(token));

/** Takes a weight, such as {2}, off the end. */
function dropWeight(words: string[]): boolean {
  const weighted = words.length > 3 && words.at(-3) === '{' && words.at(-1) === '}';
  if (weighted) words.length -= 3;
  return weighted;
}

/** Column numbers and values in turn, or null. */
function sparseEntries(text: string, words: string[]): string[] | null {
  const isNumbered = (word: string, index: number) => index % 2 === 1 || /^\d+$/.test(word);
  if (words.length % 2 === 0 && words.every(isNumbered)) return words;
  // Other programs leave a value with spaces unquoted.
  const list = text.slice(1, text.indexOf('}')).trim();
  const entries = [...list.matchAll(SPARSE_ENTRY)];
  const isWhole = entries.map(([entry]) => entry).join('') === list;
  return isWhole ? entries.flatMap(([, column, value]) => [column, value.trim()]) : null;
}

export function sparseRow(text: string, zeros: Row, line: number): ArffRow {
  const words = splitWords(text);
  const weighted = dropWeight(words);
  if (!words.includes('}')) throw badArff(line, 'does not close its sparse row with "}"');
  const entries = sparseEntries(text, words.slice(1, words.lastIndexOf('}')));
  if (!entries || entries.some((word, index) => index % 2 === 0 && +word >= zeros.length)) {
    throw badArff(
      line,
      `should list pairs of a column number (0 to ${zeros.length - 1}) and a value: ${quote(text)}`,
    );
  }
  const cells = zeros.slice();
  for (let at = 0; at < entries.length; at += 2) cells[+entries[at]] = cellOf(entries[at + 1]);
  return { cells, weighted };
}

/** By Weka's rules or, where those give the wrong number of values, by the commas alone. */
export function denseRow(text: string, width: number): ArffRow {
  if (!/['"%{]/.test(text)) {
    const values = text.split(',');
    if (values.length === width)
      return { cells: values.map((value) => cellOf(value.trim())), weighted: false };
  }
  const words = splitWords(text);
  const weighted = dropWeight(words);
  const values = splitAtCommas(weighted ? text.replace(WEIGHT, '') : text);
  if (values.length === width + 1 && values[width] === '') values.pop();
  // Weka would lose an empty value, and cut 50% short.
  const isLoose =
    values.length === width && values.some((value) => /^$|^[^'"]*\S%/.test(value) && !/^['"]/.test(value));
  const byWeka = words.length === width && !isLoose;
  return { cells: (byWeka ? words : values).map(cellOf), weighted };
}
