// Cells far from a sheet's table: a note, a side calculation, or a key pressed in the last row.
import type { Notice } from '@/lib/core/notice';
import { countOf, listSome } from '@/lib/core/wording';
import { filledCells, isBlank } from '../../grid';
import type { Layout } from '../../layout/layout';
import { columnLetters, type Sheet } from './sheet';

const FAR_ROWS = 20;
const MOST_STRAY_ROWS = 20;
/** Of the cells of the fullest column. */
const STRAY_SHARE = 0.05;

export class Strays {
  private readonly places: string[] = [];
  private cells = 0;

  constructor(private readonly sheet: Sheet) {}

  /** Drops the single cells far below the rest. */
  cutRows(): void {
    const { sheet } = this;
    while (this.cells < MOST_STRAY_ROWS) {
      const last = sheet.height - 1;
      const [row, above] = [sheet.row(last), sheet.rowAbove(last)];
      if (above < 1 || last - above <= FAR_ROWS || filledCells(row).length > 1) return;
      sheet.filled[row.length - 1]--;
      sheet.cutFrom(above + 1);
      this.places.push(`${columnLetters(row.length - 1)}${last + 1}`);
      this.cells++;
    }
  }

  /** Which of `columns` belong to the table: not the nameless and nearly empty ones beyond a gap on its right. */
  keptAmong(columns: number[], { names }: Layout): number[] {
    const { filled } = this.sheet;
    const few = STRAY_SHARE * Math.max(...filled);
    const lastFull = columns.findLastIndex((column, place) => !isBlank(names[place]) || filled[column] > few);
    let end = lastFull + 1;
    while (end < columns.length && filled[columns[end]] > 0 && filled[columns[end] - 1] > 0) end++;
    for (const column of columns.slice(end).filter((column) => filled[column] > 0)) {
      this.places.push(`column ${columnLetters(column)}`);
      this.cells += filled[column];
    }
    return columns.slice(0, end);
  }

  notices(): Notice[] {
    const message = `Left out ${countOf(this.cells, 'cell')} away from the table (${listSome(this.places)}).`;
    return this.cells > 0 ? [{ code: 'stray-cells', level: 'info', message }] : [];
  }
}
