// Cells that tell a model nothing: blanks, unknown levels, and words among numbers.
import { formatPercent, quote, quoteSome } from '@/lib/core/wording';
import { isNumberColumn } from '@/lib/table/types';
import { someRows, type Comparison, type Finding } from './finding';
import { isCommoner, isUnexpected, shareOf, type Count } from './surprise';

/** How far the share of blanks must rise to matter. */
const MORE_BLANKS = 0.1;
const LEAST_CHANCE = 0.001;

export function checkBlanks({
  column,
  strays,
  rows,
  blankRows,
  profile,
  trainingRows,
}: Comparison): Finding | null {
  const isNumber = isNumberColumn(column);
  const blanks = column.missing - (isNumber ? strays.rows.size : 0);
  // Blank rows between the others say nothing about any one column.
  const spacers = blankRows < rows ? blankRows : 0;
  const now: Count = [blanks - spacers, rows - spacers];
  const before: Count = [profile.blank, trainingRows];
  const isEmptied =
    now[0] === now[1] && (rows === 1 ? profile.blank === 0 : shareOf(before) ** now[1] < LEAST_CHANCE);
  if (!isEmptied && !(shareOf(now) >= shareOf(before) + MORE_BLANKS && isCommoner(now, before))) return null;
  const name = quote(column.name);
  const inTraining =
    profile.blank === 0 ? 'never was' : `was in only ${formatPercent(shareOf(before))} of the rows`;
  return {
    code: 'blank-column',
    level: 'warning',
    inTraining: profile.blank,
    message: `${name} is blank in ${someRows(blanks, rows)}, but ${inTraining} in training. Predictions without it are less sure: check that it was exported.`,
    noteOn(row) {
      const isBlank = isNumber
        ? Number.isNaN(column.values[row]) && !strays.rows.has(row)
        : column.codes[row] < 0;
      return isBlank ? `${name} is blank.` : undefined;
    },
  };
}

export function checkStrays({
  column,
  strays,
  rows,
  trained,
  profile,
  trainingRows,
}: Comparison): Finding | null {
  if (strays.rows.size === 0) return null;
  const name = quote(column.name);
  const where = `in ${someRows(strays.rows.size, rows)}: ${quoteSome(strays.texts)}`;
  const finding = (code: string, expected: Count, message: string, note: string): Finding => ({
    code,
    level: isUnexpected([strays.rows.size, rows], expected) ? 'warning' : 'info',
    message,
    inTraining: isNumberColumn(column) ? profile.blank : 0,
    noteOn: (row, cell) => (strays.rows.has(row) ? `${quote(cell)} in ${name} ${note}.` : undefined),
  });
  if (!isNumberColumn(column)) {
    return finding(
      'unknown-levels',
      [profile.loneLevels ?? 0, trainingRows],
      `${name} has a value that the model never saw ${where}. If it is a known value renamed, spell it as in training: ${quoteSome(trained.levels ?? [])}.`,
      'was not seen in training',
    );
  }
  const kind = column.type === 'date' ? 'date' : 'number';
  // The training file's own strays are among its blanks.
  return finding(
    'stray-words',
    [profile.blank, trainingRows],
    `${name} is not a ${kind} ${where}. Such cells count as missing.`,
    `is not a ${kind} and counts as missing`,
  );
}
