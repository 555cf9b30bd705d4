// Statistics of how the classes lie among the numeric columns. Each depends only on the span of the columns.
import { sum, sumOfSquares } from '@/lib/core/statistics';
import { countClasses, gatherFloats, placesByCode } from '@/lib/table/rows';
import { pivotedCholesky, solveLower, type Cholesky } from './algebra/cholesky';
import { eigensystem } from './algebra/eigen';
import { splitVectors, type Vectors } from './algebra/kernel';
import { dotProducts, transpose } from './algebra/products';

/** Centred columns, with the factor of their Gram matrix that tells which are independent. */
export interface Span {
  columns: Vectors;
  cholesky: Cholesky;
}

export interface Classes {
  labels: Int32Array;
  classes: readonly string[];
}

const RANK_TOLERANCE = 1e-9;
/** What rounding leaves of a variance that is really zero, in columns of unit variance. */
const ROUNDING_NOISE = 1e-13;

/** Power iteration, which is close enough to set a tolerance. */
function largestEigenvalue(gram: Vectors): number {
  let vector = gram.reduce((heaviest, row) => (sumOfSquares(row) > sumOfSquares(heaviest) ? row : heaviest));
  let value = 0;
  for (let step = 0; step < 4; step++) {
    const length = Math.sqrt(sumOfSquares(vector));
    vector = dotProducts([vector.map((entry) => entry / length)], gram)[0];
    value = Math.sqrt(sumOfSquares(vector));
  }
  return value;
}

function factorise(gram: Vectors): Cholesky {
  return pivotedCholesky(gram, RANK_TOLERANCE * largestEigenvalue(gram));
}

/**
 * A table with more columns than rows is first replaced by the factor of its rows' Gram matrix, which has the same
 * span in fewer columns. Otherwise `gramOfColumns` is called, so that a matrix already computed can be used.
 */
export function spanOf(columns: Vectors, gramOfColumns: () => Vectors): Span {
  if (columns.length <= columns[0].length) return { columns, cholesky: factorise(gramOfColumns()) };
  const fewer = transpose(factorise(dotProducts(transpose(columns))).factor);
  return { columns: fewer, cholesky: pivotedCholesky(dotProducts(fewer), 0) };
}

/** The squared canonical correlations between the columns and the class indicators, largest first. */
export function squaredCanonicalCorrelations(
  { columns, cholesky }: Span,
  { labels, classes }: Classes,
): number[] {
  const sizes = countClasses(labels, classes.length);
  const sums = splitVectors(new Float64Array(columns.length * sizes.length), columns.length, sizes.length);
  columns.forEach((column, j) => {
    const byClass = sums[j];
    for (let row = 0; row < labels.length; row++) byClass[labels[row]] += column[row];
  });
  // Each class's unit-length indicator, projected on an orthonormal basis of the span.
  const projections = transpose(sums).flatMap((totals, label) =>
    sizes[label] > 0 ? [solveLower(cholesky, totals).map((value) => value / Math.sqrt(sizes[label]))] : [],
  );
  return Array.from(eigensystem(dotProducts(projections)).values, (value) => Math.min(1, Math.max(0, value)))
    .sort((a, b) => b - a)
    .slice(0, Math.min(cholesky.pivots.length, projections.length - 1));
}

/** Sums of squares and products of some rows about their own mean. */
function scatterOf(columns: Vectors, rows: Int32Array): Vectors {
  const centred = columns.map((column) => {
    const values = gatherFloats(column, rows);
    const mean = sum(values) / rows.length;
    for (let i = 0; i < values.length; i++) values[i] -= mean;
    return values;
  });
  return dotProducts(centred);
}

/** Statlog's SD ratio, from Box's M over the classes whose covariance has full rank. Null unless there are two. */
export function sdRatio({ columns, cholesky }: Span, classes: Classes): number | null {
  const independent = cholesky.pivots.map((pivot) => columns[pivot]);
  const p = independent.length;
  const large = placesByCode(classes.labels, classes.classes.length).filter((rows) => rows.length > p);
  if (large.length < 2) return null;

  const tolerance = Math.max(ROUNDING_NOISE, RANK_TOLERANCE * cholesky.smallestPivot);
  const pooled = splitVectors(new Float64Array(p * p), p, p);
  const used: { freedom: number; logDeterminant: number }[] = [];
  for (const rows of large) {
    const freedom = rows.length - 1;
    const scatter = scatterOf(independent, rows);
    const { pivots, logDeterminant } = pivotedCholesky(
      scatter,
      (tolerance * freedom) / classes.labels.length,
    );
    if (pivots.length < p) continue;
    used.push({ freedom, logDeterminant: logDeterminant - p * Math.log(freedom) });
    for (let i = 0; i < p; i++) for (let j = 0; j < p; j++) pooled[i][j] += scatter[i][j];
  }
  if (used.length < 2) return null;

  const totalFreedom = sum(used.map(({ freedom }) => freedom));
  const pooledLog = pivotedCholesky(pooled, 0).logDeterminant - p * Math.log(totalFreedom);
  const smallness = sum(used.map(({ freedom }) => 1 / freedom)) - 1 / totalFreedom;
  const correction = 1 - ((2 * p * p + 3 * p - 1) / (6 * (p + 1) * (used.length - 1))) * smallness;
  const boxM =
    correction * sum(used.map(({ freedom, logDeterminant }) => freedom * (pooledLog - logDeterminant)));
  return Math.exp(boxM / (p * totalFreedom));
}
