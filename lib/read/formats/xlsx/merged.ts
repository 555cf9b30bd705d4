// A merged range stores its value in its first cell, and means it for all of them.
import { sum } from '@/lib/core/statistics';
import { isBlank } from '../../grid';
import { damaged } from './archive';
import type { Range, Sheet } from './sheet';

/** The rows of each range that have cells, with the range's value. */
function* mergedRows(sheet: Sheet, ranges: Range[]) {
  const last = sheet.height - 1;
  // Ranges cannot overlap, so more than this is a file made to take for ever.
  const rowsInAll = sum(ranges.map(({ top, bottom }) => Math.max(0, Math.min(bottom, last) - top + 1)));
  if (rowsInAll > 4 * (sheet.cells + sheet.height)) throw damaged();
  for (const range of ranges) {
    const value = sheet.row(range.top)[range.left];
    for (let index = range.top; value && index <= Math.min(range.bottom, last); index++) {
      const row = sheet.row(index);
      if (row.length > 0) yield { range, value, index, row };
    }
  }
}

export function fillDown(sheet: Sheet): void {
  const tall = sheet.merged.filter(({ top, bottom }) => bottom > top);
  for (const { range, value, index, row } of mergedRows(sheet, tall)) {
    row[range.left] ||= value;
    sheet.setRow(index, row);
  }
}

/** Only in the data: a title or a note across the table stays one cell, and a column that is never more than the right half of a merge stays empty. */
export function fillAcross(sheet: Sheet, firstDataRow: number): void {
  const wide = sheet.merged.filter(({ top, left, right }) => right > left && top >= firstDataRow);
  for (const { range, value, index, row } of mergedRows(sheet, wide)) {
    if (row.every((cell, column) => column === range.left || isBlank(cell))) continue;
    for (let column = range.left + 1; column <= range.right; column++)
      if (sheet.filled[column] > 0) row[column] ||= value;
    sheet.setRow(index, row);
  }
}
