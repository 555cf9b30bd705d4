import code from '@/lib/generated/kernels/gain-ratio';
import { HISTOGRAM_BYTES, Result } from '@/lib/kernels/assembly/layouts/gain-ratio';
import { loadKernel } from '@/lib/kernels/load';
import { isNumberColumn, type CategoryColumn, type Frame } from '@/lib/table/types';
import { bindCodes, codeLayout, pointers, type CodeExports } from '../splitting/code-space';
import { midpoint } from '../splitting/midpoint';
import { rankTraining } from '../splitting/training-ranks';
import type { Training } from '../types';
import { CaseStack, TOLERANCE, type Cases, type CodedTest, type Tally } from './cases';
import { LEAF_WEIGHT, type Test } from './branching';

interface Exports extends CodeExports {
  bindCases(...pointers: number[]): void;
  bindClasses(count: number, ...pointers: number[]): void;
  bindColumns(count: number, ...pointers: number[]): void;
  bindTerms(wholeTerms: number, rows: number): void;
  scoreColumns(size: number, slots: number): void;
}

const kernel = loadKernel<Exports>(code);
/** A column with this many levels a row is nearly an identifier, and its gain would inflate the average. */
const MANY_LEVELS = 0.3;
const AVERAGE_GAIN_SLACK = 1e-3;

/** Writes the rank of each value among those in training, with missing cells last. Gives the values by rank. */
function codeValues(values: Float64Array, trainingRows: Int32Array, codes: Int32Array): Float64Array {
  const { ranks, rows, distinct } = rankTraining(values, trainingRows);
  const codeOf = new Int32Array(distinct.length + 1);
  for (let i = 0; i < rows.length; i++) codeOf[ranks[rows[i]] + 1] = 1;
  const kept = new Float64Array(Math.min(distinct.length, rows.length + 1));
  let count = 0;
  for (let rank = 0; rank < distinct.length; rank++) {
    const occurs = codeOf[rank + 1];
    kept[count] = distinct[rank];
    codeOf[rank + 1] = count;
    count += occurs;
  }
  codeOf[0] = count;
  for (let i = 0; i < rows.length; i++) codes[i] = codeOf[ranks[rows[i]] + 1];
  return kept.subarray(0, count);
}

function codeLevels(column: CategoryColumn, rows: Int32Array, codes: Int32Array): void {
  for (let i = 0; i < rows.length; i++) {
    const level = column.codes[rows[i]];
    codes[i] = level < 0 ? column.levels.length : level;
  }
}

/** Chooses C4.5's tests on one training set. Use it before making another. */
export class Selector {
  readonly stack: CaseStack;
  private readonly space;
  private readonly values: Float64Array[] = [];
  private readonly columnCodes: Int32Array[] = [];
  private readonly averaged: boolean[];

  constructor(training: Training<Frame>) {
    const { input, labels, classCount } = training;
    const { columns, rows } = input;
    const size = rows.length;
    const levelCounts = columns.map((column) => (isNumberColumn(column) ? 0 : column.levels.length));
    const mostLevels = levelCounts.reduce((most, count) => Math.max(most, count), 2);
    const allMany = levelCounts.every((count) => count >= MANY_LEVELS * size);
    this.averaged = levelCounts.map((count) => allMany || count < MANY_LEVELS * size);
    this.stack = new CaseStack(labels, classCount, mostLevels);
    const space = kernel.open({
      ...codeLayout(size, columns.length, Math.max(size, mostLevels) + 1),
      numeric: [Uint8Array, columns.length],
      results: [Float64Array, Result.Fields * columns.length],
      rows: [Int32Array, size, 'uncleared'],
      labels: [Int32Array, size, 'uncleared'],
      slotOf: [Int32Array, classCount],
      weights: [Float64Array, size, 'uncleared'],
      totals: [BigInt64Array, classCount],
      known: [BigInt64Array, classCount],
      left: [BigInt64Array, classCount],
      terms: [Float64Array, classCount],
      wholeTerms: [Float64Array, size + 1],
      histograms: [Uint8Array, 4 * HISTOGRAM_BYTES],
      binned: [Int32Array, columns.length + 3],
      running: [BigInt64Array, 2 * size, 'uncleared'],
    });
    this.space = space;
    space.labels.set(labels);
    columns.forEach((column, index) => {
      const codes = space.codes.subarray(index * size, (index + 1) * size);
      this.columnCodes[index] = codes;
      if (isNumberColumn(column)) {
        this.values[index] = codeValues(column.values, rows, codes);
        space.codeCounts[index] = this.values[index].length + 1;
        space.numeric[index] = 1;
      } else {
        codeLevels(column, rows, codes);
        space.codeCounts[index] = column.levels.length + 1;
      }
    });
    bindCodes(space);
    const { run, histograms, numeric, binned, results } = space;
    run.bindCases(...pointers(space.rows, space.labels, space.slotOf, space.weights, space.running));
    run.bindClasses(classCount, ...pointers(space.totals, space.known, space.left, space.terms));
    run.bindColumns(columns.length, ...pointers(histograms, numeric, binned, results));
    run.bindTerms(space.wholeTerms.byteOffset, size);
  }

  /** The test with the best gain ratio among those with at least average gain, or null for a leaf. */
  choose(cases: Cases, tally: Tally): Test | null {
    if (tally.weight < 2 * LEAF_WEIGHT - TOLERANCE || tally.errors < TOLERANCE) return null;
    const results = this.score(cases, tally);
    const { averaged } = this;
    let gains = 0;
    let count = 0;
    for (let column = 0; column < averaged.length; column++) {
      if (results[Result.Fields * column + Result.Gain] < 0 || !averaged[column]) continue;
      gains += results[Result.Fields * column + Result.Gain];
      count++;
    }
    if (count === 0) return null;
    const leastGain = gains / count - AVERAGE_GAIN_SLACK;
    let best = -1;
    for (let column = 0, bestRatio = 0; column < averaged.length; column++) {
      const ratio = results[Result.Fields * column + Result.Ratio];
      if (results[Result.Fields * column + Result.Gain] < leastGain || ratio <= bestRatio + TOLERANCE)
        continue;
      best = column;
      bestRatio = ratio;
    }
    return best < 0 ? null : this.testOf(best);
  }

  coded({ column, cut }: Test): CodedTest {
    return { codes: this.columnCodes[column], missingCode: this.space.codeCounts[column] - 1, cut };
  }

  private score({ start, end }: Cases, { classes }: Tally): Float64Array {
    const { run, rows, weights, slotOf, results } = this.space;
    for (let slot = 0; slot < classes.length; slot++) slotOf[classes[slot]] = slot;
    rows.set(this.stack.rows.subarray(start, end));
    weights.set(this.stack.weights.subarray(start, end));
    run.scoreColumns(end - start, classes.length);
    return results;
  }

  /** A threshold is the largest training value up to the middle of the cut, so it always occurs in the data. */
  private testOf(index: number): Test {
    if (!this.space.numeric[index]) return { column: index, cut: -1, threshold: NaN };
    const values = this.values[index];
    let cut = this.space.results[Result.Fields * index + Result.LowCode] | 0;
    let above = this.space.results[Result.Fields * index + Result.HighCode] | 0;
    const [low, high] = [values[cut], values[above]];
    // The slack lets 0.3 count as the middle of 0.1 and 0.5.
    const middle = midpoint(low, high) + (1e-9 * high - 1e-9 * low);
    while (above - cut > 1) {
      const rank = (cut + above) >> 1;
      if (values[rank] <= middle) cut = rank;
      else above = rank;
    }
    return { column: index, cut, threshold: values[cut] };
  }
}
