import { argMax } from '@/lib/core/statistics';
import code from '@/lib/generated/kernels/nearest';
import { loadKernel, roundUp } from '@/lib/kernels/load';
import { allRows } from '@/lib/table/rows';
import type { Matrix } from '@/lib/table/types';
import { groupByClass } from '../class-groups';

const kernel = loadKernel<{
  listCandidates(
    rows: number,
    count: number,
    width: number,
    k: number,
    table: number,
    size: number,
    into: number,
  ): number;
  index(
    rows: number,
    width: number,
    lows: number,
    highs: number,
    scale: number,
    order: number,
    count: number,
    into: number,
  ): void;
  search(
    queries: number,
    quantised: number,
    key: number,
    start: number,
    floors: number,
    ceilings: number,
    k: number,
    neighbours: number,
    distances: number,
  ): void;
}>(code);

const TILE_ROWS = 8;
const QUERIES_AT_ONCE = 4;
/** The diagonal of the training rows' box, in steps. Its square, rounding included, must fit a signed 32-bit integer. */
const DIAGONAL_STEPS = 40_000;

/** Is given the rows nearest to a test row, nearest first, and their squared distances, from index `start`. */
export type NeighbourVisitor = (
  row: number,
  neighbours: Int32Array,
  distances: Float64Array,
  start: number,
) => void;

/** Copies a column into rows of `width` cells, and returns its range and variance. */
function placeColumn(values: Float64Array, into: Float64Array, column: number, width: number) {
  let low = Infinity;
  let high = -Infinity;
  let sum = 0;
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    into[row * width + column] = value;
    if (value < low) low = value;
    if (value > high) high = value;
    sum += value;
    squares += value * value;
  }
  return { low, high, variance: squares / values.length - (sum / values.length) ** 2 };
}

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

/** Visits each test row, in no set order, with its `k` nearest training rows. The earlier row wins a tie. */
export function visitNearest(training: Matrix, test: Matrix, k: number, visit: NeighbourVisitor): void {
  const width = roundUp(training.columns.length || 1, 2);
  const tileCount = Math.ceil(training.rows / TILE_ROWS);
  const tableSize = 2 ** Math.ceil(Math.log2(2 * training.rows));
  const {
    run,
    points,
    lows,
    highs,
    table,
    order,
    tiles,
    floors,
    ceilings,
    queries,
    quantised,
    neighbours,
    distances,
  } = kernel.open({
    points: [Float64Array, training.rows * width],
    lows: [Float64Array, width],
    highs: [Float64Array, width],
    table: [Int32Array, 2 * tableSize],
    order: [Int32Array, training.rows],
    tiles: [Int16Array, tileCount * TILE_ROWS * (width + 2)],
    floors: [Float64Array, tileCount],
    ceilings: [Float64Array, tileCount],
    queries: [Float64Array, QUERIES_AT_ONCE * width],
    quantised: [Int16Array, QUERIES_AT_ONCE * width],
    neighbours: [Int32Array, QUERIES_AT_ONCE * k],
    distances: [Float64Array, QUERIES_AT_ONCE * k],
  });

  let squaredDiagonal = 0;
  const variances = training.columns.map((values, j) => {
    const { low, high, variance } = placeColumn(values, points, j, width);
    [lows[j], highs[j]] = [low, high];
    squaredDiagonal += (high - low) ** 2;
    return variance;
  });
  const key = argMax(variances);
  const keysOf = ({ columns, rows }: Matrix) => columns[key] ?? new Float64Array(rows);
  const count = run.listCandidates(
    points.byteOffset,
    training.rows,
    width,
    k,
    table.byteOffset,
    tableSize,
    order.byteOffset,
  );
  const known = bucketRows(keysOf(training), order.subarray(0, count), lows[key], highs[key], tileCount);
  const asked = bucketRows(keysOf(test), allRows(test.rows), lows[key], highs[key], tileCount);
  order.set(known.sorted);
  boundTiles(keysOf(training), known.sorted, floors, ceilings);
  const scale = DIAGONAL_STEPS / Math.sqrt(squaredDiagonal || 1);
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

  for (let first = 0, bucket = 0; first < test.rows; first += QUERIES_AT_ONCE) {
    for (let query = 0; query < QUERIES_AT_ONCE; query++) {
      const row = asked.sorted[Math.min(first + query, test.rows - 1)];
      for (let j = 0; j < test.columns.length; j++) queries[query * width + j] = test.columns[j][row];
    }
    while (asked.starts[bucket + 1] <= first) bucket++;
    run.search(
      queries.byteOffset,
      quantised.byteOffset,
      key,
      Math.floor((known.starts[bucket] + known.starts[bucket + 1]) / 2 / TILE_ROWS),
      floors.byteOffset,
      ceilings.byteOffset,
      k,
      neighbours.byteOffset,
      distances.byteOffset,
    );
    for (let query = 0; query < Math.min(QUERIES_AT_ONCE, test.rows - first); query++) {
      visit(asked.sorted[first + query], neighbours, distances, query * k);
    }
  }
}
