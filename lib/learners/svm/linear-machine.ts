import { groupByClass } from '../class-groups';
import { marginsOf } from '../linear/design';
import { forEachPair, type Examples, type Machine } from './contests';
import { separate } from './interior-point';

const MOST_COLUMNS = 500;

/** With few rows for the columns, the classes are usually separable, and working row by row is quicker. */
export function suitsPlanes({ input, classes }: Examples): boolean {
  return input.columns.length <= Math.min(MOST_COLUMNS, input.rows / classes);
}

/** For each C, a linear machine that is kept as one hyperplane for each pair of classes. */
export function fitLinearMachines({ input, labels, classes }: Examples, penalties: number[]): Machine[] {
  const { counts, starts, rowOf } = groupByClass(labels, classes);
  const contests: { first: number; second: number; planes: ReturnType<typeof separate> }[] = [];
  forEachPair(classes, (first, second) => {
    const rows = new Int32Array(counts[first] + counts[second]);
    rows.set(rowOf.subarray(starts[first], starts[first + 1]));
    rows.set(rowOf.subarray(starts[second], starts[second + 1]), counts[first]);
    contests.push({ first, second, planes: separate(input, rows, counts[first], penalties) });
  });
  return penalties.map((_, index) => ({
    converged: contests.every(({ planes }) => planes[index].converged),
    judge(test, tally) {
      for (const { first, second, planes } of contests) {
        const margins = marginsOf(planes[index], test);
        for (let row = 0; row < test.rows; row++) tally.add(row, first, second, margins[row]);
      }
    },
  }));
}
