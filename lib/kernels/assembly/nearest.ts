// Exact k nearest neighbours. Dot products of 16-bit copies of the rows, eight to an instruction, rule out nearly
// every row; the few that their error bound cannot rule out are measured in f64.
import { PAIRS_AT_ONCE, QUERIES, TILE_ROWS } from './layouts/nearest';
import { findBox, highOf, key, lowOf, quantise, scale, tileBytes } from './nearest/box';
import { addGaps, offerPairs } from './nearest/pairs';
import { bucketOf, listCandidates, sortByBucket } from './nearest/rows';
import { bindScan, listSurvivors, outsides, scan } from './nearest/scan';
import { int, real, setInt, setReal } from './trees/words';

export { packColumn, searchBits } from './nearest/bits';
export { startLists } from './nearest/lists';
export { listDoubts, multiplyBlock, narrowBlock } from './nearest/stream';
export { addGaps, offerPairs };
// An exported function is not inlined, so it keeps its registers and is optimised as soon as it is hot.
export { searchRow } from './nearest/bits';
export { quantise } from './nearest/box';
export { scanTiles } from './nearest/scan';

/**
 * Fills the lists of `queries` rows, which follow the `rows` training rows in each column of `cells`. There are
 * `width` columns (even), then zeros up to a multiple of 4. lib/learners/neighbours/nearest.ts sizes the other arrays.
 */
export function search(
  width: i32,
  rows: i32,
  queries: i32,
  k: i32,
  tableSize: i32,
  cells: usize,
  hashes: usize,
  table: usize,
  bounds: usize,
  beyond: usize,
  listed: usize,
  starts: usize,
  order: usize,
  queryOrder: usize,
  tiles: usize,
  queryTiles: usize,
  highest: usize,
  passed: usize,
  pairs: usize,
  gaps: usize,
): void {
  const stride = (<usize>(rows + queries)) << 3;
  findBox(cells, stride, width, rows, queries, bounds, hashes, beyond);
  const keys = cells + key * stride,
    low = lowOf(key),
    span = highOf(key) - low;
  const buckets = (rows + TILE_ROWS - 1) / TILE_ROWS;
  const perUnit = span > 1e-290 ? buckets / span : 0;
  // Queries that are searched together lie close in the key, so they share a starting point and stop together.
  for (let query = 0; query < queries; query++) setInt(listed, query, rows + query);
  sortByBucket(keys, low, perUnit, buckets, listed, queries, starts, queryOrder);
  const kept = listCandidates(cells, stride, width, rows, k, hashes, table, tableSize, listed);
  sortByBucket(keys, low, perUnit, buckets, listed, kept, starts, order);
  quantise(cells, stride, width, order, kept, tiles);
  quantise(cells, stride, width, queryOrder, queries, queryTiles);
  bindScan(tiles, width, kept, k, (span * scale) / buckets, highest, passed);

  let end = pairs;
  for (let first = 0; first < queries; first += QUERIES) {
    const asked = queryOrder + (first << 2);
    for (let query = 0; query < QUERIES; query++)
      setReal(outsides, query, sqrt(real(beyond, int(asked, query) - rows)) * scale);
    const bucket = bucketOf(real(keys, int(asked, 0)), low, perUnit, buckets);
    const middle = min(kept - 1, (int(starts, bucket) + int(starts, bucket + 1)) >> 1);
    scan(
      queryTiles + (first / TILE_ROWS) * tileBytes(width) + ((first % TILE_ROWS) << 2),
      middle / TILE_ROWS,
    );
    for (let query = 0; query < min(QUERIES, queries - first); query++)
      end = listSurvivors(query, int(asked, query), order, end);
    if (end - pairs < 8 * PAIRS_AT_ONCE && first + QUERIES < queries) continue;

    memory.fill(gaps, 0, end - pairs);
    const count = <i32>((end - pairs) >> 3);
    addGaps(cells, stride, width, pairs, count, gaps);
    offerPairs(rows, pairs, count, gaps);
    end = pairs;
  }
}
