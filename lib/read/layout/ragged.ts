import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { countOf, formatCount } from '@/lib/core/wording';
import type { GridOptions } from '../grid';

/** Beyond these, the separator or the header is wrong, and leaving rows out would hide it. */
const FEW_ROWS = 3;
const FEW_SHARE = 0.1;
const HOPELESS_ROWS = 10_000;

/** What is wrong with one row, and what would mend it. */
interface Fault {
  problem: string;
  fix: string;
}

/** Counts the rows with too many or too few cells, so that the error can say whether they are few. */
export class RaggedRows {
  private first: Fault | undefined;
  private count = 0;

  /** @param hasLayout Whether the separator and the header were guessed, and so may be the cause. */
  constructor(
    private readonly options: GridOptions,
    private readonly hasLayout = true,
  ) {}

  add(describe: () => Fault, goodRows: number): void {
    this.first ??= describe();
    this.count++;
    if (this.count > HOPELESS_ROWS && this.count > goodRows) this.check(goodRows);
  }

  /** Throws unless the user lets them be left out. Each new row must get its answer, so there they never are. */
  check(goodRows: number): void {
    const { first, count, options } = this;
    if (!first || (options.skipRagged && goodRows > 0)) return;
    const areFew = count <= goodRows && count <= Math.max(FEW_ROWS, FEW_SHARE * goodRows);
    if (!areFew || options.knownNames) {
      const settings = this.hasLayout && !options.knownNames ? ['delimiter', 'skipRows'] : undefined;
      const otherwise = settings ? ', or set the separator or the lines above the header' : '';
      throw new InputError('ragged-row', `${first.problem}. ${first.fix}${otherwise}.`, settings);
    }
    const offer =
      count === 1
        ? 'It is the only such row, and can be left out'
        : `There are ${formatCount(count)} such rows among ${formatCount(count + goodRows)}, and they can be left out`;
    throw new InputError('ragged-row', `${first.problem}. ${first.fix}. ${offer}.`, ['skipRagged']);
  }

  notices(): Notice[] {
    if (!this.first) return [];
    const message = `Left out ${countOf(this.count, 'row')} with too many or too few cells. ${this.first.problem}.`;
    return [{ code: 'ragged-rows', level: 'warning', message, options: ['skipRagged'] }];
  }
}
