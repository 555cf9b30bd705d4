import code from '@/lib/generated/kernels/gain-ratio';
import { loadKernel } from '@/lib/kernels/load';
import { isNumberColumn, type Frame } from '@/lib/table/types';
import { bindCodes, codeLayout, pointers, type CodeExports } from '../splitting/code-space';
import { midpoint } from '../splitting/midpoint';
import { createOrdering } from '../splitting/training-order';
import type { Training } from '../types';
import { CaseStack, TOLERANCE, type Cases, type CodedTest, type Tally } from './cases';
import { LEAF_WEIGHT, type Test } from './branching';

interface Exports extends CodeExports {
  bindCases(...pointers: number[]): void;
  bindClasses(...pointers: number[]): void;
  bindTables(wholeTerms: number, rows: number, histogram: number, length: number): void;
  scoreColumns(
    size: number,
    slots: number,
    classes: number,
    columns: number,
    numeric: number,
    results: number,
  ): void;
}

const kernel = loadKernel<Exports>(code);
const HISTOGRAM_LENGTH = 1 << 15;
const RESULT_FIELDS = 4;
/** A column with this many levels a row is nearly an identifier, and its gain would inflate the average. */
const MANY_LEVELS = 0.3;
const AVERAGE_GAIN_SLACK = 1e-3;

/** Ranks the training values into `codes`. Gives a row of the table for each rank. */
function rankValues(
  values: Float64Array,
  rows: Int32Array,
  order: Int32Array,
  codes: Int32Array,
): Int32Array {
  const holders = new Int32Array(order.length);
  let rank = -1;
  for (let i = 0, previous = NaN; i < order.length; i++) {
    const row = rows[order[i]];
    rank += Number(values[row] !== previous);
    previous = values[row];
    codes[order[i]] = rank;
    holders[rank] = row;
  }
  if (order.length < rows.length) {
    for (let i = 0; i < rows.length; i++) if (Number.isNaN(values[rows[i]])) codes[i] = rank + 1;
  }
  return holders.subarray(0, rank + 1);
}

/** Chooses C4.5's tests on one training set. Use it before making another. */
export class Selector {
  readonly stack: CaseStack;
  private readonly space;
  private readonly holders: Int32Array[] = [];
  private readonly columnCodes: Int32Array[] = [];
  private readonly averaged: boolean[];
  private readonly slotOf: Int32Array;

  constructor(private readonly training: Training<Frame>) {
    const { input, labels, classCount } = training;
    const { columns, rows } = input;
    const size = rows.length;
    const levelCounts = columns.map((column) => (isNumberColumn(column) ? 0 : column.levels.length));
    const mostLevels = levelCounts.reduce((most, count) => Math.max(most, count), 2);
    const allMany = levelCounts.every((count) => count >= MANY_LEVELS * size);
    this.averaged = levelCounts.map((count) => allMany || count < MANY_LEVELS * size);
    this.stack = new CaseStack(labels, classCount, mostLevels);
    this.slotOf = new Int32Array(classCount);
    const space = kernel.open({
      ...codeLayout(size, columns.length, Math.max(size, mostLevels) + 1),
      numeric: [Uint8Array, columns.length],
      results: [Float64Array, RESULT_FIELDS * columns.length],
      rows: [Int32Array, size, 'uncleared'],
      slots: [Int32Array, size, 'uncleared'],
      weights: [Float64Array, size, 'uncleared'],
      totals: [BigInt64Array, classCount],
      known: [BigInt64Array, classCount],
      left: [BigInt64Array, classCount],
      terms: [Float64Array, classCount],
      wholeTerms: [Float64Array, size + 1],
      histogram: [BigInt64Array, HISTOGRAM_LENGTH],
    });
    this.space = space;
    const orderOf = createOrdering(rows);
    columns.forEach((column, index) => {
      const codes = space.codes.subarray(index * size, (index + 1) * size);
      this.columnCodes[index] = codes;
      if (isNumberColumn(column)) {
        this.holders[index] = rankValues(column.values, rows, orderOf(column.values), codes);
        space.codeCounts[index] = this.holders[index].length + 1;
        space.numeric[index] = 1;
      } else {
        const missingCode = column.levels.length;
        for (let i = 0; i < size; i++)
          codes[i] = column.codes[rows[i]] < 0 ? missingCode : column.codes[rows[i]];
        space.codeCounts[index] = missingCode + 1;
      }
    });
    bindCodes(space);
    space.run.bindCases(...pointers(space.rows, space.slots, space.weights));
    space.run.bindClasses(...pointers(space.totals, space.known, space.left, space.terms));
    space.run.bindTables(space.wholeTerms.byteOffset, size, space.histogram.byteOffset, HISTOGRAM_LENGTH);
  }

  /** The test with the best gain ratio among those with at least average gain, or null for a leaf. */
  choose(cases: Cases, tally: Tally): Test | null {
    if (tally.weight < 2 * LEAF_WEIGHT - TOLERANCE || tally.errors < TOLERANCE) return null;
    const results = this.score(cases, tally);
    const { averaged } = this;
    let gains = 0;
    let count = 0;
    for (let column = 0; column < averaged.length; column++) {
      if (results[RESULT_FIELDS * column] < 0 || !averaged[column]) continue;
      gains += results[RESULT_FIELDS * column];
      count++;
    }
    if (count === 0) return null;
    const leastGain = gains / count - AVERAGE_GAIN_SLACK;
    let best = -1;
    for (let column = 0, bestRatio = 0; column < averaged.length; column++) {
      const ratio = results[RESULT_FIELDS * column + 1];
      if (results[RESULT_FIELDS * column] < leastGain || ratio <= bestRatio + TOLERANCE) continue;
      best = column;
      bestRatio = ratio;
    }
    return best < 0 ? null : this.testOf(best);
  }

  coded({ column, cut }: Test): CodedTest {
    return { codes: this.columnCodes[column], missingCode: this.space.codeCounts[column] - 1, cut };
  }

  private score({ start, end }: Cases, { classes }: Tally): Float64Array {
    const { slotOf, stack } = this;
    const { labels, classCount } = this.training;
    const { run, rows, slots, weights, numeric, results } = this.space;
    for (let slot = 0; slot < classes.length; slot++) slotOf[classes[slot]] = slot;
    for (let i = 0; i < end - start; i++) {
      const row = stack.rows[start + i];
      rows[i] = row;
      slots[i] = slotOf[labels[row]];
      weights[i] = stack.weights[start + i];
    }
    run.scoreColumns(
      end - start,
      classes.length,
      classCount,
      numeric.length,
      numeric.byteOffset,
      results.byteOffset,
    );
    return results;
  }

  /** A threshold is the largest training value up to the middle of the cut, so it always occurs in the data. */
  private testOf(index: number): Test {
    const column = this.training.input.columns[index];
    if (!isNumberColumn(column)) return { column: index, cut: -1, threshold: NaN };
    const valueOf = (rank: number) => column.values[this.holders[index][rank]];
    let cut = this.space.results[RESULT_FIELDS * index + 2] | 0;
    let above = this.space.results[RESULT_FIELDS * index + 3] | 0;
    const [low, high] = [valueOf(cut), valueOf(above)];
    // The slack lets 0.3 count as the middle of 0.1 and 0.5.
    const middle = midpoint(low, high) + (1e-9 * high - 1e-9 * low);
    while (above - cut > 1) {
      const rank = (cut + above) >> 1;
      if (valueOf(rank) <= middle) cut = rank;
      else above = rank;
    }
    return { column: index, cut, threshold: valueOf(cut) };
  }
}
