import { argMax } from '@/lib/core/statistics';
import { QUERIES, TILE_ROWS } from '@/lib/kernels/assembly/layouts/nearest';
import { roundUp } from '@/lib/kernels/load';
import { allRows } from '@/lib/table/rows';
import type { Matrix } from '@/lib/table/types';
import { groupByClass } from '../class-groups';
import { visitNearestByBits } from './nearest-bits';
import { kernel, tableSizeFor, type NeighbourVisitor } from './nearest-kernel';

/** The diagonal of the training rows' box, in steps. Its square, rounding included, must fit a signed 32-bit integer. */
const DIAGONAL_STEPS = 40_000;

/** Sorts rows roughly by a column, into `count` buckets of equal width. `starts` has each bucket's first place. */
function bucketRows(values: Float64Array, rows: Int32Array, low: number, high: number, count: number) {
  const scale = count / (high - low || 1);
  const buckets = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++)
    buckets[i] = Math.max(0, Math.min(count - 1, (values[rows[i]] - low) * scale));
  const { starts, rowOf } = groupByClass(buckets, count);
  for (let place = 0; place < rowOf.length; place++) rowOf[place] = rows[rowOf[place]];
  return { sorted: rowOf, starts };
}

/** For each tile, the least value from it onwards and the greatest up to it. */
function boundTiles(values: Float64Array, sorted: Int32Array, floors: Float64Array, ceilings: Float64Array) {
  for (let slot = 0, most = -Infinity; slot < sorted.length; slot++) {
    ceilings[slot >> 3] = most = Math.max(most, values[sorted[slot]]);
  }
  for (let slot = sorted.length - 1, least = Infinity; slot >= 0; slot--) {
    floors[slot >> 3] = least = Math.min(least, values[sorted[slot]]);
  }
}

/** Lays out the training rows in the kernel, ordered by the key: the column that varies most. */
function buildIndex({ rows, columns }: Matrix, k: number) {
  const width = roundUp(columns.length, 2);
  const tileCount = Math.ceil(rows / TILE_ROWS);
  const tableSize = tableSizeFor(rows);
  const space = kernel.open({
    points: [Float64Array, rows * width, 'uncleared'],
    pair: [Float64Array, 2 * rows],
    lows: [Float64Array, width],
    highs: [Float64Array, width],
    variances: [Float64Array, width],
    table: [Int32Array, 3 * tableSize],
    order: [Int32Array, rows],
    tiles: [Int16Array, tileCount * TILE_ROWS * (width + 2), 'uncleared'],
    floors: [Float64Array, tileCount],
    ceilings: [Float64Array, tileCount],
    queries: [Float64Array, QUERIES * width],
    quantised: [Int16Array, QUERIES * width],
    neighbours: [Int32Array, QUERIES * k],
    distances: [Float64Array, QUERIES * k],
  });
  const { run, points, pair, lows, highs, variances, table, order, tiles } = space;
  for (let j = 0; j < width; j += 2) {
    pair.set(columns[j]);
    if (j + 1 < columns.length) pair.set(columns[j + 1], rows);
    else pair.fill(0, rows);
    run.placeColumns(
      pair.byteOffset,
      rows,
      points.byteOffset,
      width,
      j,
      lows.byteOffset,
      highs.byteOffset,
      variances.byteOffset,
    );
  }
  const key = argMax(variances, 0, columns.length);
  const bucket = (values: Float64Array, some: Int32Array) =>
    bucketRows(values, some, lows[key], highs[key], tileCount);
  const count = run.listCandidates(
    points.byteOffset,
    rows,
    width,
    k,
    table.byteOffset,
    tableSize,
    order.byteOffset,
  );
  const { sorted, starts } = bucket(columns[key], order.subarray(0, count));
  order.set(sorted);
  boundTiles(columns[key], sorted, space.floors, space.ceilings);
  const diagonal = Math.sqrt(highs.reduce((sum, high, j) => sum + (high - lows[j]) ** 2, 0));
  const scale = DIAGONAL_STEPS / (diagonal || 1);
  run.index(
    points.byteOffset,
    width,
    lows.byteOffset,
    highs.byteOffset,
    scale,
    order.byteOffset,
    count,
    tiles.byteOffset,
  );
  return { ...space, width, key, bucket, starts };
}

/** Visits each test row, in no set order, with its `k` nearest training rows. The earlier row wins a tie. */
export function visitNearest(training: Matrix, test: Matrix, k: number, visit: NeighbourVisitor): void {
  if (visitNearestByBits(training, test, k, visit)) return;
  const { run, floors, ceilings, queries, quantised, neighbours, distances, width, key, ...index } =
    buildIndex(training, k);
  // Queries that are searched together lie close in the key, so they share a starting point and stop together.
  const asked = index.bucket(test.columns[key], allRows(test.rows));
  for (let first = 0, bucket = 0; first < test.rows; first += QUERIES) {
    for (let query = 0; query < QUERIES; query++) {
      const row = asked.sorted[Math.min(first + query, test.rows - 1)];
      for (let j = 0; j < test.columns.length; j++) queries[query * width + j] = test.columns[j][row];
    }
    while (asked.starts[bucket + 1] <= first) bucket++;
    run.search(
      queries.byteOffset,
      quantised.byteOffset,
      key,
      Math.floor((index.starts[bucket] + index.starts[bucket + 1]) / 2 / TILE_ROWS),
      floors.byteOffset,
      ceilings.byteOffset,
      k,
      neighbours.byteOffset,
      distances.byteOffset,
    );
    for (let query = 0; query < Math.min(QUERIES, test.rows - first); query++) {
      visit(asked.sorted[first + query], neighbours, distances, query * k);
    }
  }
}
