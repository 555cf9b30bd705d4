// Machines that are kept as weighted training rows, and fitted by sequential minimal optimisation.
import { TILE_ROWS } from '@/lib/kernels/assembly/layouts/tiles';
import { roundUp } from '@/lib/kernels/load';
import { allRows, gatherFloats, gatherInts } from '@/lib/table/rows';
import type { Matrix } from '@/lib/table/types';
import { groupByClass } from '../class-groups';
import { sliceColumns } from '../placing';
import { pointers } from '../splitting/code-space';
import { forEachPair, type Examples, type Tally } from './contests';
import { kernel, placementOf, placePoints, placingLayout, tiledLength, type Placement } from './points';

/** 128 MB of kernel rows. */
const CACHE_VALUES = 2 ** 25;
const LEAST_STEP_LIMIT = 100_000;
const STEP_LIMIT_A_ROW = 100;
const QUERIES_AT_ONCE = 512;

interface Solution {
  /** weights[other * rows + row] is the row's signed multiplier in its class's contest with `other`. */
  weights: Float32Array;
  /** intercepts[first * classes + second] */
  intercepts: Float64Array;
  converged: boolean;
}

/** A solution for the support vectors alone: the training rows that have any weight. */
export interface KernelMachine extends Solution {
  readonly placement: Placement;
  readonly supports: Matrix;
  readonly labels: Int32Array;
}

function gatherRows(input: Matrix, rows: Int32Array): Matrix {
  if (rows.length === input.rows) return input;
  const cells = new Float64Array(rows.length * input.columns.length);
  const columns = input.columns.map((values, j) => {
    const kept = cells.subarray(j * rows.length, (j + 1) * rows.length);
    gatherFloats(values, rows, kept);
    return kept;
  });
  return { rows: rows.length, columns };
}

function keepSupports(
  { input, labels, classes }: Examples,
  placement: Placement,
  solution: Solution,
): KernelMachine {
  const kept = allRows(input.rows).filter((row) => {
    for (let other = 0; other < classes; other++)
      if (solution.weights[other * input.rows + row] !== 0) return true;
    return false;
  });
  const weights = new Float32Array(classes * kept.length);
  for (let other = 0; other < classes; other++) {
    for (let i = 0; i < kept.length; i++)
      weights[other * kept.length + i] = solution.weights[other * input.rows + kept[i]];
  }
  const supports = gatherRows(input, kept);
  return { ...solution, weights, placement, supports, labels: gatherInts(labels, kept) };
}

export function judgeByKernel(machine: KernelMachine, classes: number, test: Matrix, tally: Tally): void {
  const { supports: input, placement, weights, intercepts } = machine;
  const support = groupByClass(machine.labels, classes, 4);
  const slots = roundUp(support.rowOf.length, TILE_ROWS);
  const mostQueries = Math.min(QUERIES_AT_ONCE, test.rows);
  const space = kernel.open({
    ...placingLayout(Math.max(slots, mostQueries)),
    tiles: [Float32Array, tiledLength(slots, placement), 'uncleared'],
    queries: [Float32Array, tiledLength(mostQueries, placement), 'uncleared'],
    cells: [Float64Array, input.columns.length],
    starts: [Int32Array, classes + 1],
    table: [Float32Array, classes * slots],
    kernelRow: [Float32Array, slots],
    sums: [Float32Array, classes * classes],
  });
  const { run, tiles, queries, cells, starts, table, kernelRow, sums } = space;
  run.useKernel(input.columns.length, placement.radial, cells.byteOffset);
  placePoints(space, input.columns, support.rowOf, placement, tiles);
  starts.set(support.starts);
  support.rowOf.forEach((row, slot) => {
    for (let other = 0; row >= 0 && other < classes; other++)
      table[other * slots + slot] = weights[other * input.rows + row];
  });

  const [queriesAt, tilesAt, startsAt, tableAt, rowAt, sumsAt] = pointers(
    queries,
    tiles,
    starts,
    table,
    kernelRow,
    sums,
  );
  for (let start = 0; start < test.rows; start += QUERIES_AT_ONCE) {
    const size = Math.min(QUERIES_AT_ONCE, test.rows - start);
    placePoints(space, sliceColumns(test, start, size), allRows(size), placement, queries);
    for (let query = 0; query < size; query++) {
      run.sumKernels(queriesAt, query, tilesAt, slots, startsAt, classes, tableAt, rowAt, sumsAt);
      addContests(tally, start + query, classes, sums, intercepts);
    }
  }
}

function addContests(
  tally: Tally,
  row: number,
  classes: number,
  sums: Float32Array,
  intercepts: Float64Array,
): void {
  for (let first = 0; first < classes; first++) {
    for (let second = first + 1; second < classes; second++) {
      const pair = first * classes + second;
      tally.add(row, first, second, sums[pair] + sums[second * classes + first] + intercepts[pair]);
    }
  }
}

/** A machine for each C. They share the kernel rows, of which at most `cacheValues` values are kept. */
export function fitKernelMachines(
  examples: Examples,
  radial: boolean,
  penalties: number[],
  cacheValues = CACHE_VALUES,
): KernelMachine[] {
  const { input, labels, classes } = examples;
  const placement = placementOf(input, radial);
  const { counts, starts, rowOf } = groupByClass(labels, classes, TILE_ROWS);
  const sizes = counts.map((count) => roundUp(count, TILE_ROWS));
  const [largest, nextLargest = 0] = sizes.toSorted().reverse();
  const mostSlots = largest + nextLargest;
  // With more columns than rows, most rows become support vectors, so nearly the whole matrix will be asked for.
  const isWide = input.rows <= input.columns.length && rowOf.length ** 2 <= cacheValues;
  const space = kernel.open({
    ...placingLayout(rowOf.length),
    tiles: [Float32Array, tiledLength(rowOf.length, placement), 'uncleared'],
    matrix: [Float32Array, isWide ? rowOf.length ** 2 : 0, 'uncleared'],
    cells: [Float64Array, input.columns.length],
    ledger: [Int32Array, 3 * mostSlots],
    state: [Float32Array, 4 * mostSlots],
    weights: [Float64Array, mostSlots],
    cache: [Float32Array, Math.min(mostSlots ** 2, Math.max(cacheValues, 3 * mostSlots)), 'uncleared'],
  });
  const { run, tiles, matrix, cells, ledger, state, weights, cache } = space;
  run.useKernel(input.columns.length, radial, cells.byteOffset);
  placePoints(space, input.columns, rowOf, placement, tiles);
  run.useCache(tiles.byteOffset, cache.byteOffset, cache.length, ledger.byteOffset, mostSlots);
  if (isWide) run.fillMatrix(rowOf.length, matrix.byteOffset);

  const solutions: Solution[] = penalties.map(() => ({
    weights: new Float32Array(classes * input.rows),
    intercepts: new Float64Array(classes * classes),
    converged: true,
  }));
  function keep(solution: Solution, own: number, other: number, offset: number) {
    for (let i = 0; i < counts[own]; i++)
      solution.weights[other * input.rows + rowOf[starts[own] + i]] = weights[offset + i];
  }
  forEachPair(classes, (first, second) => {
    run.choosePair(starts[first], sizes[first], starts[second], sizes[second]);
    const stepLimit = Math.max(LEAST_STEP_LIMIT, STEP_LIMIT_A_ROW * (counts[first] + counts[second]));
    solutions.forEach((solution, index) => {
      run.reset(counts[first], counts[second], penalties[index], weights.byteOffset, state.byteOffset);
      if (!run.optimise(stepLimit)) solution.converged = false;
      solution.intercepts[first * classes + second] = run.intercept();
      keep(solution, first, second, 0);
      keep(solution, second, first, sizes[first]);
    });
  });
  return solutions.map((solution) => keepSupports(examples, placement, solution));
}
