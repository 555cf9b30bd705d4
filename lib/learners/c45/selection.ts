import code from '@/lib/generated/kernels/gain-ratio';
import {
  HISTOGRAM_BYTES,
  MEMORY_HEAD_BYTES,
  NO_PATH,
  Result,
  TOLERANCE,
} from '@/lib/kernels/assembly/layouts/gain-ratio';
import { loadKernel } from '@/lib/kernels/load';
import { isNumberColumn, type CategoryColumn, type Column, type Frame } from '@/lib/table/types';
import { bindCodes, codeLayout, pointers, type CodeExports } from '../splitting/code-space';
import { midpoint } from '../splitting/midpoint';
import { rankTraining } from '../splitting/training-ranks';
import type { Training } from '../types';
import { LEAF_WEIGHT, type Test } from './branching';
import { CaseStack, type Cases, type StackExports } from './cases';
import type { Tally } from './tallies';

interface Exports extends CodeExports, StackExports {
  bindCases(...pointers: number[]): void;
  bindClasses(count: number, ...pointers: number[]): void;
  bindColumns(count: number, ...pointers: number[]): void;
  bindTerms(wholeTerms: number, rows: number): void;
  bindMemories(count: number, rows: number, bytes: number, ...pointers: number[]): void;
  scoreColumns(start: number, size: number, path: number): void;
}

const kernel = loadKernel<Exports>(code);
/** A column with this many levels a row is nearly an identifier, and its gain would inflate the average. */
const MANY_LEVELS = 0.3;
const AVERAGE_GAIN_SLACK = 1e-3;
const MOST_MEMORIES = 32;
const MOST_REMEMBERED_BYTES = 2 ** 24;

/** The room that lib/kernels/assembly/trees/memories.ts needs for one node. */
function memoryBytes({ input: { columns, rows }, classCount }: Training<Frame>): number {
  const mostBins = Math.min(2 * rows.length, HISTOGRAM_BYTES / 8);
  const binsOf = (column: Column) =>
    Math.min(mostBins, classCount * (1 + (isNumberColumn(column) ? rows.length : column.levels.length)));
  return columns.reduce((bytes, column) => bytes + 16 * Math.ceil(binsOf(column) / 2), 16 * rows.length);
}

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
  private readonly run: Exports;
  /** By column, its values by rank; null for levels. */
  private readonly values: (Float64Array | null)[];
  private readonly averaged: boolean[];

  /** One that `remembers` keeps the histograms of large nodes by their paths, for the next tree. */
  constructor(training: Training<Frame>, remembers = false) {
    const { input, labels, classCount } = training;
    const { columns, rows } = input;
    const size = rows.length;
    const levelCounts = columns.map((column) => (isNumberColumn(column) ? 0 : column.levels.length));
    const mostLevels = levelCounts.reduce((most, count) => Math.max(most, count), 2);
    const allMany = levelCounts.every((count) => count >= MANY_LEVELS * size);
    this.averaged = levelCounts.map((count) => allMany || count < MANY_LEVELS * size);
    const bytes = remembers ? memoryBytes(training) : 0;
    const memories = remembers ? Math.min(MOST_MEMORIES, Math.floor(MOST_REMEMBERED_BYTES / bytes)) : 0;
    const space = kernel.open({
      ...codeLayout(size, columns.length, Math.max(size, mostLevels) + 1),
      numeric: [Uint8Array, columns.length],
      exchange: [
        Float64Array,
        Math.max(Result.Fields * columns.length, 2 * classCount, 3 * Math.min(mostLevels, size + 2)),
      ],
      rows: [Int32Array, size, 'uncleared'],
      labels: [Int32Array, size, 'uncleared'],
      slotOf: [Int32Array, classCount],
      entries: [BigInt64Array, size, 'uncleared'],
      totals: [BigInt64Array, classCount],
      known: [BigInt64Array, classCount],
      left: [BigInt64Array, classCount],
      terms: [Float64Array, classCount],
      wholeTerms: [Float64Array, size + 1],
      histograms: [Uint8Array, 4 * HISTOGRAM_BYTES],
      binned: [Int32Array, columns.length + 3],
      running: [BigInt64Array, 2 * size, 'uncleared'],
      sums: [Float64Array, 4 * classCount],
      seen: [Uint8Array, classCount],
      heads: [Uint8Array, memories * MEMORY_HEAD_BYTES],
      bodies: [Uint8Array, memories * bytes, 'uncleared'],
      changedRows: [Int32Array, memories && size, 'uncleared'],
      changes: [BigInt64Array, memories && size, 'uncleared'],
      // The stack can grow, so it comes last.
      stack: [Float64Array, 2 * size, 'uncleared'],
    });
    space.labels.set(labels);
    this.values = columns.map((column, index) => {
      const codes = space.codes.subarray(index * size, (index + 1) * size);
      let values = null;
      if (isNumberColumn(column)) values = codeValues(column.values, rows, codes);
      else codeLevels(column, rows, codes);
      space.codeCounts[index] = (values?.length ?? levelCounts[index]) + 1;
      space.numeric[index] = Number(values !== null);
      return values;
    });
    bindCodes(space);
    const { run, histograms, numeric, binned, exchange, running } = space;
    this.run = run;
    // The running sums are not in use while cases are moved, so they lend their room.
    run.bindStack(size, ...pointers(space.labels, space.sums, space.seen, exchange, running, space.stack));
    this.stack = new CaseStack(run, exchange, space.rows.byteOffset, size);
    run.bindCases(...pointers(space.rows, space.slotOf, space.entries, running));
    run.bindClasses(classCount, ...pointers(space.totals, space.known, space.left, space.terms));
    run.bindColumns(columns.length, ...pointers(histograms, numeric, binned, exchange));
    run.bindMemories(
      memories,
      size,
      bytes,
      ...pointers(space.heads, space.bodies, space.changedRows, space.changes),
    );
    run.bindTerms(space.wholeTerms.byteOffset, size);
  }

  /** The test with the best gain ratio among those with at least average gain, or null for a leaf. */
  choose(cases: Cases, tally: Tally, path = NO_PATH): Test | null {
    if (tally.weight < 2 * LEAF_WEIGHT - TOLERANCE || tally.errors < TOLERANCE) return null;
    this.run.scoreColumns(cases.start, cases.end - cases.start, path);
    const results = this.stack.exchange;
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

  /** A threshold is the largest training value up to the middle of the cut, so it always occurs in the data. */
  private testOf(index: number): Test {
    const values = this.values[index];
    if (!values) return { column: index, cut: -1, threshold: NaN };
    let cut = this.stack.exchange[Result.Fields * index + Result.LowCode] | 0;
    let above = this.stack.exchange[Result.Fields * index + Result.HighCode] | 0;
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
