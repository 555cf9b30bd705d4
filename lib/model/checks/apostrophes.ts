import type { Notice } from '@/lib/core/notice';
import { countOf, quoteSome } from '@/lib/core/wording';

const EXAMPLES = 3;

/** Counts the cells that `csvLine` changes. Give it `add`, and ask for `notices` at the end. */
export class Apostrophes {
  private cells = 0;
  private readonly examples = new Set<string>();

  readonly add = (cell: string): void => {
    this.cells++;
    if (this.examples.size < EXAMPLES) this.examples.add(cell);
  };

  notices(): Notice[] {
    if (this.cells === 0) return [];
    const message = `In the CSV file, ${countOf(this.cells, 'cell')} gained a ' in front, so that a spreadsheet shows text and runs no formula: ${quoteSome([...this.examples])}.`;
    return [{ code: 'apostrophes', level: 'info', message }];
  }
}
