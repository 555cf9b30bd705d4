import type { Notice } from '@/lib/core/notice';
import type { Format, ReadOptions } from '@/lib/table/types';

export type Row = string[];

/** Rows as the file has them, before titles, blanks and totals are taken out. */
export interface Batch {
  rows: Row[];
  /** The line, or the sheet's row, on which `rows[index]` starts. */
  lineOf(index: number): number;
}

/** What a format with a schema says about a column. */
export type Declared =
  { type: 'numeric' | 'date' | 'string' } | { type: 'nominal' | 'ordinal'; levels: string[] };

/** Thrown by a grid's rows when a late line shows that the earlier ones must be read another way. */
export class ReadAgain extends Error {}

/** Any format, reduced to a rectangle of texts. */
export interface Grid {
  format: Format;
  /** As the file spells them; empty where it has none. */
  names: string[];
  declared?: (Declared | undefined)[];
  /** Whether a cell with this value is stored as a number. Its point is then a decimal point, whatever the text cells use. */
  isStoredNumber?(column: number, value: number): boolean;
  /** Close to the number of rows, where that is known before reading. */
  expectedRows?: number;
  /** The data rows, each at least as long as `names`. May be called again. */
  rows(): AsyncIterable<Row[]>;
  /** Complete once the rows have been read. */
  notices(): Notice[];
}

export interface GridOptions extends ReadOptions {
  /** Names that mark a row as the header, and a sheet as the one meant. */
  knownNames?: ReadonlySet<string>;
  /** The encoding, names and levels of a file that this one belongs with. They settle a legacy encoding. */
  related?: { encoding: string | undefined; words: readonly string[] };
}

export function isBlank(cell: string | undefined): boolean {
  return !cell || cell.trim() === '';
}

export function filledCells(row: Row): string[] {
  return row.map((cell) => cell.trim()).filter(Boolean);
}

/** The commonest value (the larger on a tie), and the share of the values that it holds. */
export function commonest(values: number[]): { value: number; share: number } {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [value, times] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  return { value, share: times / Math.max(1, values.length) };
}
