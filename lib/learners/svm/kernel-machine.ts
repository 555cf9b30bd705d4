// Machines that are kept as weighted training rows, and fitted by sequential minimal optimisation.
import { TILE_ROWS } from '@/lib/kernels/assembly/layouts/tiles';
import { roundUp } from '@/lib/kernels/load';
import { allRows, gatherFloats, gatherInts } from '@/lib/table/rows';
import type { Matrix } from '@/lib/table/types';
import { groupByClass } from '../class-groups';
import { forEachPair, type Examples, type Tally } from './contests';
import { kernel, placementOf, placePoints, tiledLength, type Placement } from './points';

/** 128 MB of kernel rows. */
const CACHE_VALUES = 2 ** 25;
const LEAST_STEP_LIMIT = 100_000;
const STEP_LIMIT_A_ROW = 100;
const QUERIES_AT_ONCE = 256;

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
  const supports = { rows: kept.length, columns: input.columns.map((values) => gatherFloats(values, kept)) };
  return { ...solution, weights, placement, supports, labels: gatherInts(labels, kept) };
}

export function judgeByKernel(machine: KernelMachine, classes: number, test: Matrix, tally: Tally): void {
  const { supports: input, placement, weights, intercepts } = machine;
  const support = groupByClass(machine.labels, classes, 4);
  const slots = roundUp(support.rowOf.length, TILE_ROWS);
  const { run, tiles, queries, cells, starts, table, kernelRow, sums } = kernel.open({
    tiles: [Float32Array, tiledLength(slots, placement)],
    queries: [Float32Array, tiledLength(Math.min(QUERIES_AT_ONCE, test.rows), placement)],
    cells: [Float64Array, input.columns.length],
    starts: [Int32Array, classes + 1],
    table: [Float32Array, classes * slots],
    kernelRow: [Float32Array, slots],
    sums: [Float32Array, classes * classes],
  });
  run.useKernel(input.columns.length, placement.radial, cells.byteOffset);
  placePoints(input, support.rowOf, placement, tiles);
  run.storeNorms(tiles.byteOffset, slots);
  starts.set(support.starts);
  support.rowOf.forEach((row, slot) => {
    for (let other = 0; row >= 0 && other < classes; other++)
      table[other * slots + slot] = weights[other * input.rows + row];
  });

  const testRows = allRows(test.rows);
  for (let start = 0; start < test.rows; start += QUERIES_AT_ONCE) {
    const batch = testRows.subarray(start, start + QUERIES_AT_ONCE);
    placePoints(test, batch, placement, queries);
    run.storeNorms(queries.byteOffset, batch.length);
    for (let query = 0; query < batch.length; query++) {
      run.sumKernels(
        queries.byteOffset,
        query,
        tiles.byteOffset,
        slots,
        starts.byteOffset,
        classes,
        table.byteOffset,
        kernelRow.byteOffset,
        sums.byteOffset,
      );
      forEachPair(classes, (first, second) => {
        const pair = first * classes + second;
        tally.add(
          start + query,
          first,
          second,
          sums[pair] + sums[second * classes + first] + intercepts[pair],
        );
      });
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
  const { run, tiles, cells, ledger, state, weights, cache } = kernel.open({
    tiles: [Float32Array, tiledLength(rowOf.length, placement)],
    cells: [Float64Array, input.columns.length],
    ledger: [Int32Array, 3 * mostSlots],
    state: [Float32Array, 4 * mostSlots],
    weights: [Float64Array, mostSlots],
    cache: [Float32Array, Math.min(mostSlots ** 2, Math.max(cacheValues, 3 * mostSlots)), 'uncleared'],
  });
  run.useKernel(input.columns.length, radial, cells.byteOffset);
  placePoints(input, rowOf, placement, tiles);
  run.storeNorms(tiles.byteOffset, rowOf.length);
  run.useCache(tiles.byteOffset, cache.byteOffset, cache.length, ledger.byteOffset, mostSlots);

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
