import type { Notice } from '@/lib/core/notice';
import { filledCells, isBlank, type Batch, type GridOptions, type Row } from '../grid';
import { BlankRows } from '../new-rows/blank-rows';
import { isValue } from './header';
import type { Layout } from './layout';
import { COMMENT } from './preamble';
import { RaggedRows } from './ragged';
import { countOf, quote } from '@/lib/core/wording';

const TOTAL =
  /^(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|totale|totaal|suma|average|mean|median|合计|合計|总计|итого)(?: ?\(.*\))? ?:?$/i;
const SUBTOTAL = /^sub/i;
/** More rows than this at the end are data, whatever they look like. */
const LONGEST_FOOTER = 20;

interface Placed {
  row: Row;
  line: number;
  /** The word that marks it as a row of totals. */
  total: string | null;
}

/** Passes on the data rows: no blank rows, comments, repeated headers, totals or footnotes. New rows keep their blanks and totals. */
export class BodyReader {
  private readonly width: number;
  /** A separator at the end of the header adds a column that the rows need not have. */
  private readonly shortest: number;
  private readonly labelColumn: number;
  private readonly hasWordyHeader: boolean;
  /** Words such as "Average" that turned out to be values. */
  private levels = new Set<string>();
  private leftOut = new Map<string, { first: Placed; rows: number }>();
  private ragged: RaggedRows;

  constructor(
    private readonly layout: Layout,
    private readonly options: GridOptions,
    private readonly lineWord: 'Line' | 'Row',
  ) {
    const rows = [layout.names, ...layout.sample];
    const isUsed = (_: string, column: number) => rows.some((row) => !isBlank(row[column]));
    this.ragged = new RaggedRows(options);
    this.width = layout.names.length;
    this.hasWordyHeader =
      this.width > 1 && layout.names.some((name) => !isBlank(name) && !isValue(name.trim()));
    this.shortest = layout.names.findLastIndex(isUsed) + 1;
    this.labelColumn = Math.max(0, layout.names.findIndex(isUsed));
  }

  async *read(batches: AsyncIterable<Batch> | Iterable<Batch>): AsyncGenerator<Row[]> {
    this.leftOut = new Map();
    this.levels = new Set();
    this.ragged = new RaggedRows(this.options);
    let goodRows = 0;
    // Rows that are a footer if no data follows them.
    let held: Placed[] = [];
    const blanks = this.options.knownNames && new BlankRows(this.width);
    for await (const batch of batches) {
      const data: Row[] = [];
      for (let index = 0; index < batch.rows.length; index++) {
        const row = batch.rows[index];
        if (row.every(isBlank)) {
          blanks?.meet(row, data);
          continue;
        }
        const isNote = this.isNote(row);
        const total = this.totalLabel(row);
        if (!isNote) blanks?.release(data);
        if (blanks && total) {
          data.push(this.toWidth(row));
          continue;
        }
        const plain = !isNote && !total && held.length === 0 && row.length === this.width;
        if (plain && !this.repeatsHeader(row)) {
          data.push(row);
          continue;
        }
        const placed = { row, line: batch.lineOf(index), total };
        // A word that comes twice in a row is a value.
        const repeated = total !== null && held.some((each) => each.total === total);
        if (this.repeatsHeader(row)) this.leaveOut('repeated-header', placed);
        else if (row.length < this.shortest && COMMENT.test(row[0])) this.leaveOut('comment-lines', placed);
        else if (total && SUBTOTAL.test(total)) this.leaveOut('totals-row', placed);
        else if ((isNote || total) && !repeated && held.length < LONGEST_FOOTER) held.push(placed);
        else {
          for (const each of [...held, placed]) {
            if (each.total) this.levels.add(each.total);
            if (this.fits(each.row)) data.push(this.toWidth(each.row));
            else this.ragged.add(() => this.faultOf(each), goodRows + data.length);
          }
          held = [];
        }
      }
      goodRows += data.length;
      if (data.length > 0) yield data;
    }
    this.ragged.check(goodRows);
    for (const placed of held) this.leaveOut(placed.total ? 'totals-row' : 'footnote', placed);
  }

  notices(): Notice[] {
    const reasons = new Map([
      ['repeated-header', 'repeating the header'],
      ['comment-lines', 'of comment'],
      ['totals-row', 'of totals'],
      ['footnote', 'of notes below the table'],
    ]);
    const word = this.lineWord.toLowerCase();
    const leftOut = [...this.leftOut].map(([code, { first, rows }]): Notice => ({
      code,
      level: 'info',
      message: `Left out ${countOf(rows, word)} ${reasons.get(code)} (${word} ${first.line}: ${quote(filledCells(first.row).join(', '))}).`,
    }));
    return [...leftOut, ...this.ragged.notices()];
  }

  private leaveOut(code: string, placed: Placed): void {
    const entry = this.leftOut.get(code) ?? { first: placed, rows: 0 };
    entry.rows++;
    this.leftOut.set(code, entry);
  }

  private repeatsHeader(row: Row): boolean {
    const { names } = this.layout;
    return this.hasWordyHeader && row[0] === names[0] && names.every((name, column) => name === row[column]);
  }

  /** One cell of prose, such as "Source: census" or "(150 rows)". */
  private isNote(row: Row): boolean {
    const label = row[this.labelColumn] ?? '';
    if (this.shortest - this.labelColumn < 2 || !isBlank(row[this.labelColumn + 1])) return false;
    if (filledCells(row).length !== 1 || !/\S\s+\S/.test(label) || isValue(label.trim())) return false;
    // Among new rows to predict, a row with one cell filled in is still a row.
    return row.length < this.shortest || (!this.options.knownNames && !this.options.asIs);
  }

  /** The word at the start or the end of a row that has nothing else but figures. */
  private totalLabel(row: Row): string | null {
    if (this.options.asIs) return null;
    const first = (
      isBlank(row[this.labelColumn]) ? (row.find((cell) => !isBlank(cell)) ?? '') : row[this.labelColumn]
    ).trim();
    const last = row[row.length - 1];
    // Most rows start with a number, and this runs for each of them.
    const label =
      first.charCodeAt(0) > 57 && TOTAL.test(first)
        ? first
        : last === 'Total' || last === 'TOTAL'
          ? last
          : null;
    if (label === null || this.levels.has(label)) return null;
    return filledCells(row).every((cell) => isValue(cell) || !/\p{L}/u.test(cell) || TOTAL.test(cell))
      ? label
      : null;
  }

  private fits(row: Row): boolean {
    return row.length >= this.shortest && row.slice(this.width).every(isBlank);
  }

  private toWidth(row: Row): Row {
    return Array.from({ length: this.width }, (_, column) => row[column] ?? '');
  }

  private faultOf({ row, line }: Placed) {
    const above = this.layout.header ? 'header' : 'first row';
    return {
      problem: `${this.lineWord} ${line} has ${countOf(row.length, 'cell')}, but the ${above} has ${this.width}: ${quote(row.join(' | '))}`,
      fix:
        row.length > this.width
          ? 'Put quotes around any cell that holds the separator'
          : 'Complete or remove that line, with a separator for each empty cell',
    };
  }
}
