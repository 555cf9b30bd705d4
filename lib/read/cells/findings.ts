import type { Notice } from '@/lib/core/notice';
import { listSome, quote } from '@/lib/core/wording';

const SET_TYPE = "set the column's type (--types)";

/** The level of each notice about columns, and the words before and after the list of them. */
const KINDS = {
  'missing-marks': ['info', 'Read as missing cells', ''],
  'stray-words': [
    'warning',
    'Read as missing, because the rest of the column is numbers or dates',
    `Correct them or, if they are categories, ${SET_TYPE}.`,
  ],
  units: ['info', 'Read as numbers, without the unit', ''],
  'mixed-units': [
    'warning',
    'Not read as numbers, because the units differ',
    'Convert each column to one unit.',
  ],
  'number-marks': [
    'info',
    'Read with decimal commas or thousands marks',
    'If that is wrong, set the decimal mark (--decimal).',
  ],
  codes: [
    'info',
    'Read as codes and not as numbers, because of how they are written',
    `If they are amounts, ${SET_TYPE}.`,
  ],
  'counted-dates': ['info', 'Read as dates', `If they are plain numbers, ${SET_TYPE}.`],
  'date-order': [
    'info',
    'Read in the order of day and month that other dates in the file prove',
    'If that is wrong, set the date order (--date-order).',
  ],
  'ambiguous-dates': [
    'warning',
    'Left as text, because it is not clear whether the day or the month comes first',
    'To use them as dates, set the date order (--date-order dmy or mdy).',
  ],
  'merged-levels': [
    'info',
    'Read as one category',
    'To keep labels as they are spelled, read the file as it is (--as-is).',
  ],
  'na-category': [
    'info',
    '"NA" is a category, like the codes beside it',
    'If it means "not available", add it to the missing marks (--missing NA).',
  ],
  'ordinal-scale': ['info', 'Read as ordered levels', `To change the order, ${SET_TYPE}.`],
} as const satisfies Record<string, readonly [Notice['level'], string, string]>;

export type FindingCode = keyof typeof KINDS;

/** Gathers what was decided about each column into one notice of each kind. */
export class Findings {
  private readonly found = new Map<FindingCode, { column: string; detail: string }[]>();

  add(code: FindingCode, column: string, detail: string): void {
    const entries = this.found.get(code) ?? [];
    entries.push({ column, detail });
    this.found.set(code, entries);
  }

  notices(): Notice[] {
    return [...this.found].map(([code, entries]) => {
      const [level, before, after] = KINDS[code];
      const list = listSome(
        entries.map(({ column, detail }) => `${detail} in ${quote(column)}`),
        '; ',
      );
      return {
        code,
        level,
        message: `${before}: ${list}. ${after}`.trim(),
        columns: entries.map(({ column }) => column),
      };
    });
  }
}
