import type { Notice } from '@/lib/core/notice';
import { countOf, formatCount } from '@/lib/core/wording';
import type { Strays } from '@/lib/read/new-rows';
import type { Column } from '@/lib/table/types';
import type { IntakeColumn } from './intake';
import type { Profile } from './profile';

/** A column of the new rows, beside what is known of it from training. */
export interface Comparison<Kind extends Column = Column> {
  column: Kind;
  strays: Strays;
  /** The new rows, and how many of them have no filled cell at all. */
  rows: number;
  blankRows: number;
  trained: IntakeColumn;
  profile: Profile;
  trainingRows: number;
}

/** One way in which a column differs from training. */
export interface Finding extends Pick<Notice, 'code' | 'level' | 'message'> {
  /** The most training rows that it can be true of, where that is known. */
  inTraining?: number;
  /** What to say beside a row, given its cell in this column. Undefined if the row is not affected. */
  noteOn(row: number, cell: string): string | undefined;
}

/** "3 of 200 rows", "all 200 rows", "the row". */
export function someRows(count: number, rows: number): string {
  if (count < rows) return `${formatCount(count)} of ${countOf(rows, 'row')}`;
  return rows === 1 ? 'the row' : `all ${countOf(rows, 'row')}`;
}
