import { commonest, filledCells, isBlank, type GridOptions, type Row } from '../grid';
import { isSurelyHeader, isValue, isWordyHeader } from './header';
import { tidyName } from '../names';

const LONGEST_PREAMBLE = 40;
const SHAPE_ROWS = 30;

export const COMMENT = /^\s*(#|\/\/|%|```)/;

/** How many of the first rows are titles, comments, details of the export or group headings. None is blank. */
export function preambleLength(
  rows: Row[],
  followsGap: (row: number) => boolean,
  knownNames: GridOptions['knownNames'],
): number {
  const top = rows.slice(0, LONGEST_PREAMBLE);
  if (knownNames) {
    const known = top.map((row) => row.filter((cell) => knownNames.has(tidyName(cell))).length);
    if (Math.max(...known) > knownNames.size / 2) return known.indexOf(Math.max(...known));
  }

  const lower = rows.slice(Math.min(LONGEST_PREAMBLE, rows.length >> 1)).slice(0, SHAPE_ROWS);
  const width = commonest(lower.map((row) => row.length)).value;
  const usuallyFilled = commonest(lower.map((row) => filledCells(row).length)).value;
  const filled = top.map((row) => filledCells(row).length);
  /** Whether the first later row that passes the test is plainly the header. */
  const headerFollows = (index: number, test: (later: number) => boolean) => {
    const found = top.findIndex((_, later) => later > index && test(later));
    return (
      found >= 0 && rows[found].length >= width - 1 && isSurelyHeader(rows[found], rows.slice(found + 1))
    );
  };

  const isComment = (row: Row, index: number) =>
    COMMENT.test(row[0]) &&
    (row.length !== width || headerFollows(index, (later) => !COMMENT.test(rows[later][0])));
  const isTitle = (row: Row, index: number) => {
    // One name at the far end heads a table whose other columns have none.
    const standsAlone = row.length === 1 || isBlank(row.at(-1));
    return filled[index] === 1 && usuallyFilled > 1 && standsAlone && !isValue(filledCells(row)[0]);
  };
  const isAboveHeader = (row: Row, index: number) => {
    if (filled[index] < usuallyFilled || row.length > width) {
      const fuller = Math.max(0.75 * usuallyFilled, Math.min(usuallyFilled, filled[index] + 1));
      return headerFollows(index, (later) => filled[later] >= fuller);
    }
    return headerFollows(index, followsGap) && !isWordyHeader(row, rows.slice(index + 1));
  };

  const first = top.findIndex(
    (row, index) =>
      index === rows.length - 1 ||
      !(isComment(row, index) || isTitle(row, index) || isAboveHeader(row, index)),
  );
  return Math.max(0, first);
}
