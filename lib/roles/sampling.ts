// Samples of a large table in which repeats survive: rows drawn one by one would part a subject's rows.
import { memoByIdentity } from '@/lib/core/memo';
import { createRandom } from '@/lib/core/random';
import { allRows, takeColumn } from '@/lib/table/rows';
import type { Column } from '@/lib/table/types';
import { bitsOf, cellsOf, codeColumn, countCodes, scramble } from './values';

export const SAMPLE_ROWS = 4000;
/** A sample of whole values holds about this many at least, with fewer of each one's rows if need be. */
const FEWEST_VALUES = 200;

const hashOf = (word: number) => scramble((word + 0x9e3779b9) | 0) >>> 0;

/** A share of the rows whose keys are among a share of all keys. */
function sampleByKey(keys: Int32Array | Float64Array, keyShare: number, rowShare = 1): Int32Array {
  if (keyShare >= 1 && rowShare >= 1) return allRows(keys.length);
  const isWide = keys instanceof Float64Array;
  const words = isWide ? bitsOf(keys) : keys;
  const [count, keysBelow, rowsBelow] = [keys.length, keyShare * 2 ** 32, rowShare * 2 ** 32];
  const rows: number[] = [];
  for (let row = 0; row < count; row++) {
    const key = isWide ? words[2 * row] ^ scramble(words[2 * row + 1]) : words[row];
    if (hashOf(key) < keysBelow && hashOf(~row) < rowsBelow) rows.push(row);
  }
  return new Int32Array(rows);
}

export function sampleRows(count: number): Int32Array {
  if (count <= SAMPLE_ROWS) return allRows(count);
  const random = createRandom(0, 'sample');
  const rows = new Set<number>();
  while (rows.size < SAMPLE_ROWS) rows.add(random.below(count));
  return Int32Array.from(rows).sort();
}

/** Rows by whole groups, of which there are about `groups`, and the share of the groups that they come from. */
export function sampleGroups(keys: Int32Array | Float64Array, groups: number) {
  const share = Math.min(1, SAMPLE_ROWS / keys.length);
  const groupShare = Math.min(1, Math.max(share, FEWEST_VALUES / groups));
  return { rows: sampleByKey(keys, groupShare, share / groupShare), groupShare };
}

let lastSample: { count: number; rows: Int32Array } | undefined;

/** How many equally common values would make two rows agree as often as they do. Infinite if none were seen to. */
export const varietyOf = memoByIdentity((column: Column): number => {
  const count = cellsOf(column).length;
  if (lastSample?.count !== count) lastSample = { count, rows: sampleRows(count) };
  const sample = takeColumn(column, lastSample.rows);
  const known = lastSample.rows.length - sample.missing;
  const pairs = countCodes(codeColumn(sample)).reduce((total, size) => total + size * (size - 1), 0);
  return pairs > 0 ? (known * (known - 1)) / pairs : Infinity;
});

/** All the rows of a few of a column's values. They hold the copies of each, however large the table. */
export function rowsSharing(column: Column): Int32Array {
  const cells = cellsOf(column);
  const share = Math.max(SAMPLE_ROWS / cells.length, 3 / varietyOf(column));
  return sampleByKey(cells, share).subarray(0, 2 * SAMPLE_ROWS);
}
