/**
 * A spreadsheet runs a cell that starts like a formula, even after blanks. A signed number (with its
 * marks and a percent or currency sign) and a lone dash are not formulas, so they stay as they are.
 */
const FORMULA =
  /^(?![+-][$€£]?[\d.,]+(?:[eE][+-]?\d+)?(?:[ \u00a0\u202f]?[%$€£])?$|[+-]$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** Whether `toCsv` puts a ' in front of this text. */
export function startsLikeFormula(text: string): boolean {
  return FORMULA.test(text);
}

/** Excel reads a CSV file as UTF-8 only if it starts with this. Pipes and scripts are better off without it. */
export const BYTE_ORDER_MARK = '\ufeff';

/** Spreadsheets in many countries split at semicolons and tabs, which would start a new cell. */
const NEEDS_QUOTES = /[",;\t\r\n\ufeff]|^ | $/;
/** All that either pattern can match, so that the usual cell is searched once. */
const MAY_CHANGE = /[",;\t\r\n\ufeff]|^[\s=+\-@＝＋－＠]| $/;

/** Told of each cell that gains a '. */
type OnFormula = (text: string) => void;

/** As it is written, if that is not as `join` would write it. */
function escaped(cell: unknown, onFormula: OnFormula | undefined): string | undefined {
  if (typeof cell === 'object' && cell !== null) return escaped(String(cell), onFormula);
  if (typeof cell !== 'string' || !MAY_CHANGE.test(cell)) return undefined;
  const isFormula = startsLikeFormula(cell);
  if (isFormula) onFormula?.(cell);
  else if (!NEEDS_QUOTES.test(cell)) return undefined;
  return `"${isFormula ? "'" : ''}${cell.replaceAll('"', '""')}"`;
}

/** Without its line break. papaparse takes ten times as long, which would be most of predicting a large file. */
export function csvLine(row: readonly unknown[], onFormula?: OnFormula): string {
  let changed: unknown[] | undefined;
  for (let column = 0; column < row.length; column++) {
    const text = escaped(row[column], onFormula);
    if (text !== undefined) (changed ??= [...row])[column] = text;
  }
  return (changed ?? row).join(',');
}

/** Rows as CSV that is safe to open in a spreadsheet. Every row ends its line, so pieces can be joined. */
export function toCsv(rows: readonly (readonly unknown[])[]): string {
  return rows.map((row) => `${csvLine(row)}\n`).join('');
}
