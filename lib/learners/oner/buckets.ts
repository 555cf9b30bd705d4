import { argMax } from '@/lib/core/statistics';
import code from '@/lib/generated/kernels/oner';
import { loadKernel } from '@/lib/kernels/load';
import { gatherInts } from '@/lib/table/rows';
import { isNumberColumn, type Column, type Frame } from '@/lib/table/types';
import { listTallies, tallyOf, type Tallies, type Tally } from '../c45/tallies';
import { pointers } from '../splitting/code-space';
import { mostRanks, rankTraining } from '../splitting/training-ranks';
import type { Training } from '../types';

const kernel = loadKernel<{
  bind(rows: number, classes: number, ...pointers: number[]): void;
  fillBuckets(codeCount: number, numeric: boolean): number;
}>(code);

export interface Buckets {
  readonly column: number;
  /** By bucket, ascending: the lowest and highest training value, or level code. */
  readonly lows: number[];
  readonly highs: number[];
  /** One for each bucket; then all rows', for what training never showed; then the missing cells', if any. */
  readonly tallies: Tallies;
}

/** The buckets of the column that gets most rows right. */
export function findBuckets({
  input: { columns, rows },
  labels: actual,
  classCount,
}: Training<Frame>): Buckets {
  const mostCodes = columns.reduce(
    (most, column) =>
      Math.max(most, isNumberColumn(column) ? mostRanks(column.values, rows) : column.levels.length),
    rows.length,
  );
  const room = [Int32Array, rows.length + 2, 'uncleared'] as const;
  const { run, cells, classes, bins, ends, codes, labels, sizes, byClass, buckets } = kernel.open({
    cells: room,
    classes: room,
    bins: [Int32Array, mostCodes + 1, 'uncleared'],
    ends: room,
    codes: room,
    labels: room,
    sizes: room,
    byClass: [Int32Array, 2 * classCount],
    buckets: room,
  });
  classes.set(actual);
  run.bind(
    rows.length,
    classCount,
    ...pointers(cells, classes, bins, ends, codes, labels, sizes, byClass, buckets),
  );

  let distinct = null as Float64Array | null;
  function fill(column: Column): number {
    if (!isNumberColumn(column)) {
      distinct = null;
      gatherInts(column.codes, rows, cells);
      return run.fillBuckets(column.levels.length + 1, false);
    }
    const ranked = rankTraining(column.values, rows);
    distinct = ranked.distinct;
    gatherInts(ranked.ranks, ranked.rows, cells);
    return run.fillBuckets(distinct.length + 1, true);
  }
  const column = argMax(columns.map(fill));
  fill(columns[column]);

  const tally = (start: number, end: number) => tallyEntries(labels, sizes, start, end, byClass);
  const cellOf = (group: number) => (distinct ? distinct[codes[group]] : codes[group]);
  const lows: number[] = [];
  const highs: number[] = [];
  const tallies: Tally[] = [];
  for (let bucket = 1; bucket < buckets[0]; bucket++) {
    const last = buckets[bucket + 1] - 1;
    lows.push(cellOf(buckets[bucket]));
    highs.push(cellOf(last));
    tallies.push(tally(ends[buckets[bucket] - 1], ends[last]));
  }
  tallies.push(tally(0, ends[buckets[buckets[0]] - 1]));
  if (ends[0] > 0) tallies.push(tally(0, ends[0]));
  return { column, lows, highs, tallies: listTallies(tallies) };
}

/** `sums` is all zeros, before and after. */
function tallyEntries(
  labels: Int32Array,
  sizes: Int32Array,
  start: number,
  end: number,
  sums: Int32Array,
): Tally {
  const classes: number[] = [];
  for (let at = start; at < end; at++) {
    if (sums[labels[at]] === 0) classes.push(labels[at]);
    sums[labels[at]] += sizes[at];
  }
  const weights = classes.map((label) => sums[label]);
  for (const label of classes) sums[label] = 0;
  return tallyOf(end - start, classes, weights);
}
