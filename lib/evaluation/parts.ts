import { createRandom } from '@/lib/core/random';
import { PARTS } from '@/lib/learners/types';
import { sortRows } from '@/lib/table/ranks';
import { gatherFloats, shuffleByClass } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';

/**
 * A part for each of the training `rows`, for a learner's own held-out checks. A group's rows share a part; without
 * groups, rows in time order are cut into periods, the latest first; other rows are dealt class by class.
 */
export function dealParts(problem: Problem, rows: Int32Array, seed: number): Int32Array {
  const { groups, times } = problem;
  const random = createRandom(seed, 'parts');
  const parts = new Int32Array(rows.length);
  if (times && !groups) {
    const own = gatherFloats(times, rows);
    const order = sortRows(own).reverse();
    order.forEach((i, place) => {
      const tied = place > 0 && own[i] === own[order[place - 1]];
      parts[i] = tied ? parts[order[place - 1]] : Math.floor((place * PARTS) / rows.length);
    });
    return parts;
  }
  const partOf = new Int32Array(problem.rows).fill(-1);
  const unitOf = (row: number) => (groups ? groups[row] : row);
  let dealt = 0;
  for (const list of shuffleByClass(problem, rows, random)) {
    for (const row of list) if (partOf[unitOf(row)] < 0) partOf[unitOf(row)] = dealt++ % PARTS;
  }
  for (let i = 0; i < rows.length; i++) parts[i] = partOf[unitOf(rows[i])];
  return parts;
}
