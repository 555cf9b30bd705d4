import { InputError } from '@/lib/core/errors';
import { formatCount } from '@/lib/core/wording';

export const LIMITS = {
  /** Also after unzipping. */
  bytes: 500 * 1024 * 1024,
  cells: 100_000_000,
  columns: 25_000,
  classes: 500,
  /** Characters in one row. */
  rowLength: 16_000_000,
  /** Different texts in one column, at about 60 bytes each. */
  distinctTexts: 10_000_000,
} as const;

export function checkBytes(bytes: number, unzipped: boolean): void {
  if (bytes <= LIMITS.bytes) return;
  throw new InputError(
    'too-large',
    `The file ${unzipped ? 'unzips to' : 'is'} more than the limit of ${LIMITS.bytes / 1024 / 1024} MB. Use a sample of its rows.`,
  );
}

export function checkShape(rows: number, columns: number): void {
  if (columns > LIMITS.columns) {
    throw new InputError(
      'too-many-columns',
      `The table has ${formatCount(columns)} columns, and the limit is ${formatCount(LIMITS.columns)}. ` +
        'Keep fewer columns, and check that each row is one example.',
    );
  }
  if (rows * columns > LIMITS.cells) {
    throw new InputError(
      'too-many-cells',
      `The table has more than the limit of ${LIMITS.cells / 1e6} million cells. ` +
        `With ${formatCount(columns)} columns, use at most ${formatCount(Math.floor(LIMITS.cells / columns))} of its rows.`,
    );
  }
}

export function checkDistinctTexts(texts: number): void {
  if (texts <= LIMITS.distinctTexts) return;
  throw new InputError(
    'too-many-texts',
    `A column has more than ${LIMITS.distinctTexts / 1e6} million different texts. Remove it, or use a sample of the rows.`,
  );
}
