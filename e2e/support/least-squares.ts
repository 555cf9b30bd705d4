// A second, textbook least squares to check the regression page by. It shares no code or method with the product's.
import { total } from './corpus';

const dot = (a: number[], b: number[]) => total(a.map((value, i) => value * b[i]));
const centred = (values: number[]) => values.map((value) => value - total(values) / values.length);

/** Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix. */
function invert(matrix: number[][]): number[][] {
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  rows.forEach((_, pivot) => {
    rows[pivot] = rows[pivot].map((value) => value / rows[pivot][pivot]);
    rows.forEach((row, i) => {
      if (i !== pivot) rows[i] = row.map((value, j) => value - row[pivot] * rows[pivot][j]);
    });
  });
  return rows.map((row) => row.slice(matrix.length));
}

/** With t = √df tan(angle), Student's density is proportional to cos(angle)^(df - 1). Simpson's rule integrates it. */
function twoSidedP(t: number, df: number): number {
  const tail = (from: number, steps = 4000) => {
    const step = (Math.PI / 2 - from) / steps;
    const weight = (i: number) => (i === 0 ? 1 : i % 2 ? 4 : 2);
    return (
      step * total(Array.from({ length: steps }, (_, i) => weight(i) * Math.cos(from + i * step) ** (df - 1)))
    );
  };
  return tail(Math.atan(Math.abs(t) / Math.sqrt(df))) / tail(0);
}

export function leastSquares(predictors: number[][], outcome: number[], clusters?: string[]) {
  const [columns, y] = [predictors.map(centred), centred(outcome)];
  const inverse = invert(columns.map((a) => columns.map((b) => dot(a, b))));
  const rows = y.map((_, i) => columns.map((column) => column[i]));
  const slopes = inverse.map((row) =>
    dot(
      row,
      columns.map((column) => dot(column, y)),
    ),
  );
  const residuals = y.map((value, i) => value - dot(rows[i], slopes));
  const residualDf = y.length - columns.length - 1;
  const groups = [...new Set(clusters)];

  return slopes.map((b, j) => {
    const pulls = rows.map((row, i) => dot(inverse[j], row) * residuals[i]);
    const variance = clusters
      ? total(groups.map((group) => total(pulls.filter((_, i) => clusters[i] === group)) ** 2)) *
        (groups.length / (groups.length - 1)) *
        ((y.length - 1) / residualDf)
      : (inverse[j][j] * dot(residuals, residuals)) / residualDf;
    const t = b / Math.sqrt(variance);
    return {
      b,
      standardError: Math.sqrt(variance),
      t,
      p: twoSidedP(t, clusters ? groups.length - 1 : residualDf),
      beta: b * Math.sqrt(dot(columns[j], columns[j]) / dot(y, y)),
      vif: inverse[j][j] * dot(columns[j], columns[j]),
      r2: 1 - dot(residuals, residuals) / dot(y, y),
    };
  });
}
