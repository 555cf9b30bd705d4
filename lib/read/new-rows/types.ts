import type { Notice } from '@/lib/core/notice';
import type { Column, ColumnType, Format, ReadOptions } from '@/lib/table/types';
import type { Row } from '../grid';

export interface ColumnReading {
  name: string;
  type: ColumnType;
  /** Of a nominal or ordinal column, in the order of their codes. */
  levels?: string[];
  /** The unit or currency that was taken off its numbers. */
  unit?: string;
  /** Its numbers were all 0 or 1 (`flag`), or at least all between -1 and 1 (`fractions`). */
  holds?: 'flag' | 'fractions';
  /** New rows need not have it. */
  optional?: true;
}

/** How to read new rows as the training table was read. It is saved in model files, so it is plain JSON. */
export interface Reading {
  columns: ColumnReading[];
  target: string;
  classes: string[];
  /** Where the target is a number cut into classes: the least value of each class after the first. */
  cuts?: number[];
  /** Every column of the training file, in order, to name those of a file without a header. */
  header: string[];
  /** What the training file was found to be. */
  format: Omit<Format, 'units' | 'sheets'>;
  /** What the user chose for it. */
  options: Omit<ReadOptions, 'types'>;
}

/** The cells of a column that are neither blank nor understood. */
export interface Strays {
  rows: Set<number>;
  /** Their different texts, commonest first. */
  texts: string[];
}

export interface ReadRows {
  rows: number;
  /** Rows with no filled cell, in a file of several columns. */
  blankRows: number;
  /** For each column of the `Reading`. `place` is its index among `names`, or -1 if it is absent. */
  columns: { column: Column; strays: Strays; place: number }[];
  /** Null if the rows lack the target. A blank or stray label is -1. */
  target: { labels: Int32Array; strays: Strays } | null;
  names: string[];
  spelledRows(): AsyncIterable<Row[]>;
  /** About the file's layout. */
  notices: Notice[];
}
