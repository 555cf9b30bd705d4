import type { Notice } from '@/lib/core/notice';
import type { ColumnType, Format, Problem } from '@/lib/table/types';

export type ColumnRole = 'predictor' | 'target' | 'fold' | 'group' | 'time' | 'ignored';

/** What to predict, and from what. */
export interface TaskOptions {
  target?: string;
  /** Cut a numeric target into this many classes of about equal size. */
  targetBins?: number;
  positiveClass?: string;
  ignore?: string[];
  keep?: string[];
  asIs?: boolean;
  /** For the shipped corpus, which keeps the papers' encoding: text is left out, and a date is only a number. */
  underived?: boolean;
  foldColumn?: string;
  group?: string;
  /** Predictions are for subjects already in the table, so a recognised subject column does not group the folds. */
  sameSubjects?: boolean;
  time?: string;
  /** Shuffle the rows even where later ones prove harder to predict. `time` overrules it. */
  shuffle?: boolean;
}

/** How rows are held out. The folds, the preview's questions and every description of them follow from it. */
export interface Holdout {
  /** `apart`: no subject is on both sides of a test. */
  subject: {
    column: string;
    subjects: number;
    basis: 'chosen' | 'named' | 'measured';
    apart: boolean;
  } | null;
  /** Near-copies that were measured to flatter the scores. `rows` counts all but the first of each set. */
  twins: { rows: number; apart: boolean } | null;
  /** Exact copies, counted likewise. */
  copies: { rows: number; apart: boolean } | null;
  /** `forward`: rows are tested only after earlier ones. */
  time: { column: string; basis: 'chosen' | 'measured'; forward: boolean } | null;
  foldColumn: string | null;
}

export interface ColumnSummary {
  name: string;
  type: ColumnType;
  role: ColumnRole;
  missing: number;
  /** Why a column is left out, or has a role that the user did not give it. */
  reason?: string;
  /** How well the column alone, its blanks included, predicts unseen rows: 0 is chance and 1 is perfect. */
  strength?: number;
  /** Strong enough to suggest that it is only known after the outcome. */
  suspicious?: boolean;
}

export interface ClassSummary {
  label: string;
  rows: number;
  /** Where a numeric target was cut into classes: the least value of this one. */
  least?: number;
}

export interface DatasetSummary {
  name: string;
  /** Rows that are learned from. */
  rows: number;
  target: string;
  classes: ClassSummary[];
  /** The user's choice, else the rarest class (the later one on a tie). */
  positiveClass: string;
  columns: ColumnSummary[];
  format: Format;
}

/** A table with its roles settled. */
export interface Task {
  problem: Problem;
  /** For each of the problem's rows, the table's. */
  tableRows: Int32Array;
  dataset: DatasetSummary;
  holdout: Holdout;
  /** The reader's notices, then those about roles and classes. */
  notices: Notice[];
}

export interface TargetCandidate {
  name: string;
  /** Distinct values. */
  classCount: number;
  /** The largest few. Empty where the column must be cut first. */
  classes: ClassSummary[];
  /** A numeric column with many values: usable with `targetBins`. */
  needsCutting: boolean;
}

export interface PreviewColumn extends ColumnSummary {
  distinct: number;
  /** The levels in order, where there are few enough to put in order by hand. */
  levels?: string[];
}

/** What the user sees before a run. It never fails on a choice that can still be changed. */
export interface Preview {
  name: string;
  rows: number;
  format: Format;
  head: string[][];
  columns: PreviewColumn[];
  /** Likeliest first. */
  candidates: TargetCandidate[];
  /** The chosen or evident target. */
  target: string | null;
  classes: ClassSummary[];
  positiveClass: string | null;
  /** What a run with these options would do. Nothing is measured until there is a target. */
  holdout: Holdout;
  /** The same as `holdout.subject`. */
  subject: Holdout['subject'];
  /** Columns that could order the rows, likeliest first, for "is the future to be predicted?". */
  timeColumns: string[];
  notices: Notice[];
  /** Why a run with these options would be refused. */
  error: { code: string; message: string } | null;
}

/** One column's distribution by class. */
export interface ColumnProfile {
  name: string;
  type: ColumnType;
  /** Ranges or levels, with the rows of each class in the order of the dataset's classes. */
  bins: { label: string; rows: number[] }[];
  missingByClass: number[];
}
