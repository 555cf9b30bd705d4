import type { Row } from '../grid';

/**
 * Keeps the blank rows among new rows, so that predictions line up with them. A row of separators is always one, and
 * so is an empty line in a file of one column. Any other empty line is one only between two rows, and not in a file
 * that also has one under its header, which is double-spaced.
 */
export class BlankRows {
  private emptyLines = 0;
  private hasRows = false;
  private isDoubleSpaced = false;

  constructor(private readonly width: number) {}

  meet(blank: Row, data: Row[]): void {
    if (blank.length > 1 || this.width === 1) {
      this.emptyLines++;
      this.release(data);
    } else if (!this.hasRows) this.isDoubleSpaced = true;
    else if (!this.isDoubleSpaced) this.emptyLines++;
  }

  /** Called before a row is added to `data`. */
  release(data: Row[]): void {
    this.hasRows = true;
    for (; this.emptyLines > 0; this.emptyLines--) data.push(new Array<string>(this.width).fill(''));
  }
}
