import type { Matrix } from '@/lib/table/types';
import { groupByClass } from '../class-groups';
import { marginsOf, type Hyperplane } from '../linear/design';
import { forEachPair, type Examples, type Tally } from './contests';
import { separate } from './interior-point';

const MOST_COLUMNS = 500;

export interface LinearMachine {
  /** One for each pair of classes: 0 against 1, 0 against 2, and so on. */
  readonly planes: readonly Hyperplane[];
  readonly converged: boolean;
}

/** With few rows for the columns, the classes are usually separable, and working row by row is quicker. */
export function suitsPlanes({ input, classes }: Examples): boolean {
  return input.columns.length <= Math.min(MOST_COLUMNS, input.rows / classes);
}

/** A machine for each C. */
export function fitLinearMachines(
  { input, labels, classes }: Examples,
  penalties: number[],
): LinearMachine[] {
  const { counts, starts, rowOf } = groupByClass(labels, classes);
  const contests: ReturnType<typeof separate>[] = [];
  forEachPair(classes, (first, second) => {
    const rows = new Int32Array(counts[first] + counts[second]);
    rows.set(rowOf.subarray(starts[first], starts[first + 1]));
    rows.set(rowOf.subarray(starts[second], starts[second + 1]), counts[first]);
    contests.push(separate(input, rows, counts[first], penalties));
  });
  return penalties.map((_, index) => ({
    planes: contests.map((planes) => ({
      weights: planes[index].weights,
      intercept: planes[index].intercept,
    })),
    converged: contests.every((planes) => planes[index].converged),
  }));
}

export function judgeByPlanes({ planes }: LinearMachine, classes: number, test: Matrix, tally: Tally): void {
  let pair = 0;
  forEachPair(classes, (first, second) => {
    const margins = marginsOf(planes[pair++], test);
    for (let row = 0; row < test.rows; row++) tally.add(row, first, second, margins[row]);
  });
}
