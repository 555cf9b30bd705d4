// scikit-learn's objective: the log loss plus the squared weights over 2C, with a free intercept. Two classes share
// one hyperplane; more have one each.
import { sum } from '@/lib/core/statistics';
import { allRows, countClasses } from '@/lib/table/rows';
import type { Matrix } from '@/lib/table/types';
import { openDesign, openSparseDesign, type DesignShape, type Hyperplane } from '../linear/design';
import { measureSparsity } from '../linear/sparse-cells';
import { minimise, WORK_VECTORS } from './lbfgs';

/** Each class's own block of the Hessian cuts the iterations about fivefold, and costs more the wider the table is. */
function paysToPrecondition(rows: number, columns: number): boolean {
  return columns <= 64 || columns <= Math.min(200, rows / 12);
}

export interface Solution {
  /** With two classes, only the first class's. */
  hyperplanes: Hyperplane[];
  converged: boolean;
}

/** One penalty for all the weights, or one for each column's. */
type Ridge = number | Float64Array;

/**
 * Lays out one copy of the rows, for any number of fits. Every class must occur, and there must be two or more. Use it
 * before opening another.
 */
export function openLogistic(input: Matrix, labels: Int32Array, classes: number, curved: boolean) {
  const columns = input.columns.length;
  const fitted = classes === 2 ? 1 : classes;
  const layoutFor = ({ width, height }: DesignShape) =>
    ({
      point: [Float64Array, fitted * width],
      gradient: [Float64Array, fitted * width],
      work: [Float64Array, WORK_VECTORS * fitted * width, 'uncleared'],
      pulls: [Float64Array, fitted * width],
      average: [Float64Array, width],
      factors: [Float64Array, curved ? fitted * width * width : 0],
      scores: [Float64Array, (classes + 1) * height],
      actual: [Int32Array, input.rows],
    }) as const;
  // For each four classes, a listed cell costs up to about as much as eight plain products.
  const sparsity = curved ? null : measureSparsity(input, fitted / Math.ceil(fitted / 4) / 8);
  const { run, width, arrays, hyperplaneOf } = sparsity
    ? openSparseDesign(input, sparsity, layoutFor)
    : openDesign(input, allRows(input.rows), layoutFor);
  const { point, gradient, work, pulls, average, factors, scores, actual } = arrays;
  actual.set(labels);
  const counts = countClasses(labels, classes);
  const partOf = (vector: Float64Array, k: number) => vector.byteOffset + k * width * 8;

  function evaluate(ridge: Ridge, renew: boolean, ceiling: number): number {
    // The penalty's gradient is `factor` times `pulled`.
    const [factor, pulled] = typeof ridge === 'number' ? [ridge, point] : [1, pulls];
    for (let k = 0; typeof ridge !== 'number' && k < fitted; k++)
      for (let j = 0; j < columns; j++) pulls[k * width + j] = ridge[j] * point[k * width + j];
    const shrinkage = Array.from(
      { length: fitted },
      (_, k) => (factor / 2) * run.dot(partOf(pulled, k), partOf(point, k), columns),
    );
    if (sum(shrinkage) > ceiling) return Infinity;
    const curvatures = renew && curved ? factors.fill(0).byteOffset : 0;
    gradient.fill(0);
    let value = run.logLoss(
      point.byteOffset,
      fitted,
      classes,
      actual.byteOffset,
      input.rows,
      scores.byteOffset,
      gradient.byteOffset,
      curvatures,
      ceiling - sum(shrinkage),
    );
    if (value === Infinity) return value;
    for (let k = 0; k < fitted; k++) {
      value += shrinkage[k];
      run.addScaled(partOf(gradient, k), factor, partOf(pulled, k), columns);
      if (!curvatures) continue;
      for (let j = 0; j < width; j++)
        factors[(k * width + j) * width + j] +=
          j === columns ? 1e-6 : typeof ridge === 'number' ? ridge : (ridge[j] ?? 1);
      run.factorise(partOf(factors, k * width));
    }
    return value;
  }

  function precondition(vector: Float64Array): void {
    if (!curved) return;
    for (let k = 0; k < fitted; k++) run.solve(partOf(factors, k * width), partOf(vector, k));
    if (fitted === 1) return;
    // Adding one vector to every class changes no probability, and at the minimum the classes' weights add up to 0.
    average.fill(0);
    for (let k = 0; k < fitted; k++) run.addScaled(average.byteOffset, 1 / fitted, partOf(vector, k), width);
    for (let k = 0; k < fitted; k++) run.addScaled(partOf(vector, k), -1, average.byteOffset, width);
  }

  // The last digits come cheaply only where the steps are nearly Newton's. Elsewhere scikit-learn's rule serves.
  function isNearEnough(value: number, promise: number, tolerance: number): boolean {
    if (curved) return promise <= value * tolerance;
    const most = 1e-4 * input.rows;
    for (let i = 0; i < gradient.length; i++) if (!(Math.abs(gradient[i]) <= most)) return false;
    return true;
  }

  return {
    /** Forgets any fit, and starts from the classes' shares. */
    restart(): void {
      point.fill(0);
      for (let k = 0; k < fitted; k++) point[k * width + columns] = Math.log(counts[k] / counts[classes - 1]);
    },

    /** Goes on from the latest fit. A `rough` one stops sooner, and measures the curvature only where it starts. */
    solve(ridge: Ridge, rough = false): Solution {
      const tolerance = rough ? 1e-4 : fitted === 1 ? 1e-9 : 1e-7;
      const converged = minimise({
        point,
        gradient,
        work,
        isNearEnough: (value, promise) => isNearEnough(value, promise, tolerance),
        evaluate: (renew, ceiling) => evaluate(ridge, renew, ceiling),
        precondition,
        renewEvery: curved && !rough ? Math.ceil(2 + width / 8) : Infinity,
        dot: (first, second) => run.dot(first.byteOffset, second.byteOffset, point.length),
        addScaled: (target, factor, source) =>
          run.addScaled(target.byteOffset, factor, source.byteOffset, point.length),
      });
      return {
        hyperplanes: Array.from({ length: fitted }, (_, k) => hyperplaneOf(point.subarray(k * width))),
        converged,
      };
    },

    /** Each column's posterior variance, summed over the hyperplanes, by the curvature last measured. */
    variances(): Float64Array {
      gradient.fill(0);
      for (let k = 0; k < fitted; k++)
        run.addInverseDiagonal(partOf(factors, k * width), average.byteOffset, gradient.byteOffset);
      return gradient.slice(0, columns);
    },
  };
}

/** Solves for each C. */
export function solveLogistic(
  input: Matrix,
  labels: Int32Array,
  classes: number,
  penalties: number[],
): Solution[] {
  const logistic = openLogistic(input, labels, classes, paysToPrecondition(input.rows, input.columns.length));
  return penalties.map((penalty) => {
    logistic.restart();
    return logistic.solve(1 / penalty);
  });
}
