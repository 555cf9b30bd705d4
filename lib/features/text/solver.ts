// Fits a linear machine for each class, on all the rows and again without each part of them.
import { createRandom } from '@/lib/core/random';
import code from '@/lib/generated/kernels/sparse-svm';
import { LANES } from '@/lib/kernels/assembly/layouts/sparse-svm';
import { loadKernel } from '@/lib/kernels/load';
import { allRows } from '@/lib/table/rows';
import type { Bag } from './terms';
import { indexOf, weigh, type Vocabulary } from './vocabulary';

const kernel = loadKernel<{
  bind(starts: number, terms: number, values: number, weights: number): void;
  sweep(order: number, rows: number, signs: number, multipliers: number, penalty: number): void;
  writeMargins(rows: number, into: number): void;
}>(code);

/** scikit-learn's C. */
const PENALTY = 0.5;
/** A fixed number, so that the cost follows from the shape, and no held-out row has a say in when to stop. */
const SWEEPS = 4;
/** The intercept is the weight of one more term, which every row holds with this value. A larger one jitters. */
const INTERCEPT_VALUE = 0.25;
const NO_PART = -1;

/** Of some rows, in their order. */
export interface Known {
  readonly labels: Int32Array;
  readonly classCount: number;
  /** From 0. Each row's held-out score comes from the rows of the other parts. */
  readonly parts: Int32Array;
}

export interface Machine {
  /** By term. */
  readonly weights: Float32Array;
  readonly intercept: number;
}

function openRows(bags: readonly Bag[], { terms, idfs }: Vocabulary, cells: number) {
  const rows = bags.length;
  const space = kernel.open({
    starts: [Int32Array, rows + 1],
    terms: [Int32Array, cells + rows, 'uncleared'],
    values: [Float32Array, cells + rows, 'uncleared'],
    weights: [Float32Array, LANES * (terms.length + 1), 'uncleared'],
    orders: [Int32Array, SWEEPS * rows, 'uncleared'],
    signs: [Float32Array, LANES * rows],
    multipliers: [Float32Array, LANES * rows, 'uncleared'],
    margins: [Float32Array, LANES * rows, 'uncleared'],
  });
  const { starts, values } = space;
  const index = indexOf(terms);
  bags.forEach((bag, row) => {
    const end = weigh(bag, index, idfs, space, starts[row]);
    space.terms[end] = terms.length;
    values[end] = INTERCEPT_VALUE;
    starts[row + 1] = end + 1;
  });
  const random = createRandom(0, 'text');
  for (let sweep = 0; sweep < SWEEPS; sweep++) space.orders.set(random.shuffle(allRows(rows)), sweep * rows);
  space.run.bind(starts.byteOffset, space.terms.byteOffset, values.byteOffset, space.weights.byteOffset);
  return space;
}

/** For each of `classes` against the rest: its machine, and each row's margin by a machine that has not seen its part. */
export function fitMachines(
  bags: readonly Bag[],
  { vocabulary, cells }: { vocabulary: Vocabulary; cells: number },
  { labels, parts }: Known,
  classes: readonly number[],
): { machines: Machine[]; heldOut: Float64Array[] } {
  const [rows, size] = [bags.length, vocabulary.terms.length];
  const { run, weights, orders, signs, multipliers, margins } = openRows(bags, vocabulary, cells);
  const left = [NO_PART, ...new Set(parts)];
  const jobs = classes.flatMap((label, output) => left.map((part) => ({ label, output, part })));
  const machines: Machine[] = [];
  const heldOut = classes.map(() => new Float64Array(rows));
  for (let first = 0; first < jobs.length; first += LANES) {
    const batch = jobs.slice(first, first + LANES);
    for (const array of [weights, signs, multipliers]) array.fill(0);
    batch.forEach(({ label, part }, lane) => {
      for (let row = 0; row < rows; row++)
        if (parts[row] !== part) signs[LANES * row + lane] = labels[row] === label ? 1 : -1;
    });
    for (let sweep = 0; sweep < SWEEPS; sweep++)
      run.sweep(
        orders.byteOffset + 4 * sweep * rows,
        rows,
        signs.byteOffset,
        multipliers.byteOffset,
        PENALTY,
      );
    run.writeMargins(rows, margins.byteOffset);
    batch.forEach(({ output, part }, lane) => {
      for (let row = 0; row < rows; row++)
        if (parts[row] === part) heldOut[output][row] = margins[LANES * row + lane];
      if (part !== NO_PART) return;
      const own = new Float32Array(size);
      for (let term = 0; term < size; term++) own[term] = weights[LANES * term + lane];
      machines.push({ weights: own, intercept: INTERCEPT_VALUE * weights[LANES * size + lane] });
    });
  }
  return { machines, heldOut };
}
