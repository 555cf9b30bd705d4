import type { Notice } from '@/lib/core/notice';

export const COLUMN_TYPES = ['numeric', 'nominal', 'ordinal', 'date', 'text'] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** NaN is a missing cell; every other value is finite. A date is days since 1970-01-01. */
export interface NumberColumn {
  readonly name: string;
  readonly type: 'numeric' | 'date';
  readonly values: Float64Array;
  readonly missing: number;
  /** A date predictor that gives learners its hour, weekday and month: beside its own value, or in its place. */
  readonly cycles?: 'beside' | 'alone';
}

/** Codes index `levels`, and -1 is a missing cell. Levels are in rank, declared or first-seen order. */
export interface CategoryColumn {
  readonly name: string;
  readonly type: 'nominal' | 'ordinal' | 'text';
  readonly codes: Int32Array;
  readonly levels: readonly string[];
  readonly missing: number;
}

export type Column = NumberColumn | CategoryColumn;

export function isNumberColumn(column: Column): column is NumberColumn {
  return column.type === 'numeric' || column.type === 'date';
}

/** Some rows of some columns, without a copy. Rows are distinct and ascending. */
export interface Frame {
  readonly columns: readonly Column[];
  readonly rows: Int32Array;
}

/** Encoded rows: finite numbers only, one array of `rows` values a column. */
export interface Matrix {
  readonly rows: number;
  readonly columns: readonly Float64Array[];
}

/** A file. `open` may be called more than once, and its stream may be abandoned early. */
export interface Source {
  readonly name: string;
  /** In bytes, where known: a file past the limits is then refused before it is parsed. */
  readonly size?: number;
  open(): AsyncIterable<Uint8Array>;
}

/** How a file is laid out. Each one is guessed unless the user sets it. */
export interface FormatSettings {
  encoding?: string;
  /** One character; a space stands for runs of spaces. */
  delimiter?: string;
  /** Lines above the header. */
  skipRows?: number;
  header?: boolean;
  sheet?: string;
  decimal?: '.' | ',';
  dateOrder?: 'dmy' | 'mdy';
}

export interface ReadOptions extends FormatSettings {
  asIs?: boolean;
  /** `levels` orders an ordinal column, lowest first. */
  types?: { name: string; type: ColumnType; levels?: string[] }[];
  /** More spellings of a missing cell. */
  missing?: string[];
  /** Spellings that are values although they look like marks of a missing cell, such as NA or -999. */
  notMissing?: string[];
  /** Leave out the rows that have too many or too few cells. */
  skipRagged?: boolean;
}

/** The settings that a file was read with, guessed or given. Those that do not apply are absent. */
export interface Format extends FormatSettings {
  kind: 'delimited' | 'arff' | 'xlsx' | 'parquet';
  gzipped: boolean;
  sheets?: string[];
  /** The unit or currency that was taken off each column that had one. */
  units?: { column: string; unit: string }[];
  /** The numbers, such as -999, that were read as missing in each column that had any. */
  noData?: { column: string; codes: number[] }[];
  /** The columns of clock times or durations, which are read as hours, and what `12:30` means in each. */
  times?: { column: string; short: 'h:mm' | 'm:ss' }[];
  /** The columns that pandas saved as a Parquet file's index. */
  indexColumns?: string[];
  /** A word with an accent, as it reads in a legacy encoding. */
  encodingExample?: string;
}

export interface Table {
  readonly name: string;
  readonly rows: number;
  readonly columns: readonly Column[];
  /** The first rows, as the file spells them. */
  readonly head: readonly (readonly string[])[];
  readonly format: Format;
  readonly notices: readonly Notice[];
  /** A column read as labels, spelled as in the file. Null for numbers with too many values to be classes. */
  labelsOf(column: Column): CategoryColumn | null;
}

/** What is learned from: the rows that have a class. Plain data, so it can be sent to another thread. */
export interface Problem {
  readonly rows: number;
  readonly predictors: readonly Column[];
  /** The labels that occur. */
  readonly classes: readonly string[];
  /** An index into `classes` for each row. */
  readonly labels: Int32Array;
  /** Rows with one code (0, 1, ...) stay in one fold. */
  readonly groups: Int32Array | null;
  /** Rows are tested only after rows with a smaller value. Never NaN. */
  readonly times: Float64Array | null;
  /** The user's own fold (0, 1, ...) for each row. */
  readonly folds: Int32Array | null;
}
