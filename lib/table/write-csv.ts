import Papa from 'papaparse';

/**
 * A spreadsheet runs a cell that starts like a formula, even after blanks. A signed number (with its
 * marks and a percent or currency sign) and a lone dash are not formulas, so they stay as they are.
 */
const FORMULA = /^(?![+-][$€£]?[\d.,]+(?:[eE][+-]?\d+)?(?: ?[%$€£])?$|[+-]$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** Whether `toCsv` puts a ' in front of this text. */
export function startsLikeFormula(text: string): boolean {
  return FORMULA.test(text);
}

/** Excel reads a CSV file as UTF-8 only if it starts with this. Pipes and scripts are better off without it. */
export const BYTE_ORDER_MARK = '\ufeff';

/** Rows as CSV that is safe to open in a spreadsheet. Every row ends its line, so pieces can be joined. */
export function toCsv(rows: unknown[][]): string {
  if (rows.length === 0) return '';
  // Spreadsheets in many countries split at semicolons and tabs, which would start a new cell.
  const quotes = (cell: unknown) => typeof cell === 'string' && /[;\t]/.test(cell);
  return `${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes, newline: '\n' })}\n`;
}
