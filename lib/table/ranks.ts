import { memoByIdentity } from '@/lib/core/memo';
import code from '@/lib/generated/kernels/ranks';
import { MOST_BUCKET_BITS, MOST_PASSES } from '@/lib/kernels/assembly/layouts/ranks';
import { loadKernel } from '@/lib/kernels/load';

const kernel = loadKernel<{
  bind(...pointers: number[]): void;
  listRows(rows: number): number;
  sortItems(count: number): void;
  rank(rows: number, mostHashed: number, table: number, bits: number, ranks: number): number;
}>(code);

/** Values that repeat, such as counts, codes and rounded amounts, are ranked by hashing, up to this many. */
const MOST_HASHED = 1 << 17;
/** With fewer rows for each value, sorting the rows is as quick. */
const LEAST_ROWS_A_VALUE = 4;

/** A column of numbers, sorted. */
export class Ranking {
  private sorted?: Int32Array;

  constructor(
    /** For each row, the index of its value in `distinct`; -1 for NaN. */
    readonly ranks: Int32Array,
    /** Ascending. */
    readonly distinct: Float64Array,
  ) {}

  /** The rows that have a value, by ascending value; equal values keep their row order. Few callers need it. */
  get order(): Int32Array {
    if (this.sorted) return this.sorted;
    const { ranks, distinct } = this;
    const starts = new Int32Array(distinct.length + 1);
    for (let row = 0; row < ranks.length; row++) if (ranks[row] >= 0) starts[ranks[row] + 1]++;
    for (let rank = 0; rank < distinct.length; rank++) starts[rank + 1] += starts[rank];
    const order = new Int32Array(starts[distinct.length]);
    for (let row = 0; row < ranks.length; row++) if (ranks[row] >= 0) order[starts[ranks[row]]++] = row;
    return (this.sorted = order);
  }
}

function open(rows: number) {
  const mostHashed = Math.min(MOST_HASHED, Math.floor(rows / LEAST_ROWS_A_VALUE));
  const bits = 33 - Math.clz32(mostHashed);
  const space = kernel.open({
    values: [Float64Array, rows, 'uncleared'],
    keys: [BigInt64Array, rows, 'uncleared'],
    ids: [Int32Array, rows, 'uncleared'],
    spareIds: [Int32Array, rows, 'uncleared'],
    counts: [Int32Array, MOST_PASSES << MOST_BUCKET_BITS, 'uncleared'],
    table: [Int32Array, 2 ** bits, 'uncleared'],
    ranks: [Int32Array, rows, 'uncleared'],
  });
  const { run, values, keys, ids, spareIds, counts } = space;
  run.bind(values.byteOffset, keys.byteOffset, ids.byteOffset, spareIds.byteOffset, counts.byteOffset);
  return { ...space, mostHashed, bits };
}

/** Laying out the memory costs more than ranking a short column, so a table's columns share one layout. */
let latest: WeakRef<ReturnType<typeof open>> | undefined;

function load(values: Float64Array) {
  let space = latest?.deref();
  if (space?.values.length !== values.length) latest = new WeakRef((space = open(values.length)));
  space.values.set(values);
  return space;
}

/** The rows that have a value, by ascending value; equal values keep their row order. */
export function sortRows(values: Float64Array): Int32Array {
  const { run, ids } = load(values);
  const known = run.listRows(values.length);
  run.sortItems(known);
  return ids.slice(0, known);
}

/** Sorts a column once. The result is shared for as long as `values` lives, so treat it as read-only. */
export const rankColumn = memoByIdentity((column: Float64Array): Ranking => {
  const { run, values, table, ranks, mostHashed, bits } = load(column);
  const count = run.rank(column.length, mostHashed, table.byteOffset, bits, ranks.byteOffset);
  return new Ranking(ranks.slice(), values.slice(0, count));
});
