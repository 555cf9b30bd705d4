import type { Notice } from '@/lib/core/notice';
import { listSome, quote } from '@/lib/core/wording';
import type { ReadOptions } from '@/lib/table/types';

const SET_TYPE = "set the column's type";

/** For each notice about columns: its level, the words before and after the list of them, and the option that changes it. */
const KINDS = {
  'missing-marks': ['info', 'Read as missing cells', ''],
  'stray-words': [
    'warning',
    'Read as missing, because the rest of the column is numbers or dates',
    `Correct them or, if they are categories, ${SET_TYPE}.`,
    'types',
  ],
  'no-data': [
    'warning',
    'Read as missing, because they look like codes for no data and lie far outside the rest',
    'If they were measured, say that they are not missing.',
    'notMissing',
  ],
  'unread-values': [
    'warning',
    'Could not be read as numbers, dates or times, although most cells look like them',
    `Write them in one way, such as 1234.5, 2024-01-31 or 17:30, or ${SET_TYPE}.`,
    'types',
  ],
  units: ['info', 'Read as numbers, without the unit', ''],
  times: ['info', 'Read as hours', `If they are labels, ${SET_TYPE}.`, 'types'],
  'mixed-units': [
    'warning',
    'Not read as numbers, because the units differ',
    'Convert each column to one unit.',
  ],
  'number-marks': [
    'info',
    'Read with decimal commas or thousands marks',
    'If that is wrong, set the decimal mark.',
    'decimal',
  ],
  codes: [
    'info',
    'Read as codes and not as numbers, because of how they are written',
    `If they are amounts or dates, ${SET_TYPE}.`,
    'types',
  ],
  lists: [
    'info',
    'Read as lists of answers and not as decimals',
    `If they are amounts, ${SET_TYPE}.`,
    'types',
  ],
  'counted-dates': ['info', 'Read as dates', `If they are plain numbers, ${SET_TYPE}.`, 'types'],
  'date-order': [
    'info',
    'Read in the order of day and month that other dates in the file prove',
    'If that is wrong, set the date order.',
    'dateOrder',
  ],
  'ambiguous-dates': [
    'warning',
    'Left as text, because it is not clear whether the day or the month comes first',
    'To use them as dates, set the date order.',
    'dateOrder',
  ],
  'merged-levels': [
    'info',
    'Read as one category',
    'To keep labels as they are spelled, read the file as it is.',
    'asIs',
  ],
  'na-category': [
    'info',
    '"NA" is a category, like the codes beside it',
    'If it means "not available", add it to the missing marks.',
    'missing',
  ],
  'na-missing': [
    'info',
    '"NA" is read as missing',
    'If it is a category, say that it is not missing.',
    'notMissing',
  ],
  'ordinal-scale': ['info', 'Read as ordered levels', `To change the order, ${SET_TYPE}.`, 'types'],
} as const satisfies Record<string, readonly [Notice['level'], string, string, (keyof ReadOptions)?]>;

export type FindingCode = keyof typeof KINDS;

/** Gathers what was decided about each column into one notice of each kind. */
export class Findings {
  private readonly found = new Map<FindingCode, { column: string; detail: string }[]>();

  add(code: FindingCode, column: string, detail: string): void {
    const entries = this.found.get(code) ?? [];
    entries.push({ column, detail });
    this.found.set(code, entries);
  }

  withdraw(code: FindingCode, column: string): void {
    const others = this.found.get(code)?.filter((entry) => entry.column !== column) ?? [];
    if (others.length > 0) this.found.set(code, others);
    else this.found.delete(code);
  }

  notices(): Notice[] {
    return [...this.found].map(([code, entries]) => {
      const [level, before, after, option] = KINDS[code];
      const list = listSome(
        entries.map(({ column, detail }) => `${detail} in ${quote(column)}`),
        '; ',
      );
      return {
        code,
        level,
        message: `${before}: ${list}. ${after}`.trim(),
        columns: entries.map(({ column }) => column),
        ...(option && { options: [option] }),
      };
    });
  }
}
