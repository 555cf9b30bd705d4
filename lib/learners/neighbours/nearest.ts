import { PAIRS_AT_ONCE, QUERIES, TILE_ROWS } from '@/lib/kernels/assembly/layouts/nearest';
import { roundUp } from '@/lib/kernels/load';
import type { Matrix } from '@/lib/table/types';
import { placeColumns } from '../placing';
import { pointers } from '../splitting/code-space';
import { findNearestByBits } from './nearest-bits';
import { kernel, searchLayout, type Nearest } from './nearest-kernel';
import { findNearestByStream, suitsStream } from './nearest-stream';

function findNearestOnGrid(training: Matrix, test: Matrix, k: number): Nearest {
  const [rows, queries, columns] = [training.rows, test.rows, training.columns.length];
  const width = roundUp(columns, 2);
  const tilesFor = (count: number) =>
    [Int16Array, roundUp(count, TILE_ROWS) * (width + 2), 'uncleared'] as const;
  const mostPairs = PAIRS_AT_ONCE + QUERIES * rows;
  const space = kernel.open({
    ...searchLayout(rows, queries, k),
    cells: [Float64Array, (rows + queries) * roundUp(columns, 4), 'uncleared'],
    bounds: [Float64Array, 4 * width, 'uncleared'],
    beyond: [Float64Array, queries],
    listed: [Int32Array, Math.max(rows, queries), 'uncleared'],
    starts: [Int32Array, Math.ceil(rows / TILE_ROWS) + 2, 'uncleared'],
    queryOrder: [Int32Array, queries, 'uncleared'],
    tiles: tilesFor(rows),
    queryTiles: tilesFor(queries),
    highest: [Int32Array, QUERIES * roundUp(k, 4), 'uncleared'],
    passed: [Int32Array, 2 * QUERIES * rows, 'uncleared'],
    pairs: [Int32Array, 2 * mostPairs, 'uncleared'],
    gaps: [Float64Array, mostPairs, 'uncleared'],
  });
  const { run, cells, table, neighbours, distances } = space;
  placeColumns(training.columns, cells, 0, rows + queries);
  placeColumns(test.columns, cells, rows, rows + queries);
  cells.fill(0, (rows + queries) * columns);
  run.startLists(neighbours.byteOffset, distances.byteOffset, k, queries);
  run.search(
    width,
    rows,
    queries,
    k,
    table.length,
    ...pointers(cells, space.hashes, table, space.bounds, space.beyond, space.listed, space.starts),
    ...pointers(space.order, space.queryOrder, space.tiles, space.queryTiles),
    ...pointers(space.highest, space.passed, space.pairs, space.gaps),
  );
  return { length: k, neighbours, distances };
}

/**
 * Each test row's `k` nearest training rows. The earlier row wins a tie. Unless `measured`, they are the same rows, but
 * their distances, and so their order, may be rough.
 */
export function findNearest(training: Matrix, test: Matrix, k: number, measured = true): Nearest {
  return (
    findNearestByBits(training, test, k) ??
    (suitsStream(training, test)
      ? findNearestByStream(training, test, k, measured)
      : findNearestOnGrid(training, test, k))
  );
}
