import fCdf from '@stdlib/stats-base-dists-f-cdf';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { Matrix, QrDecomposition, solve, SingularValueDecomposition } from 'ml-matrix';
import { InputError } from '@/lib/core/errors';
import { mean, sum } from '@/lib/core/statistics';

export interface Predictor {
  name: string;
  values: readonly number[];
}

export interface Estimate {
  b: number;
  standardError: number;
  t: number;
  p: number;
  /** The 95% interval of `b`. */
  low: number;
  high: number;
}

export interface Slope extends Estimate {
  /** Standard deviations of the outcome for one of the predictor, with its 95% interval. */
  beta: number;
  betaLow: number;
  betaHigh: number;
  vif: number;
}

export interface OlsFit {
  intercept: Estimate;
  slopes: Slope[];
  r2: number;
  adjustedR2: number;
  /** SPSS's "standard error of the estimate". */
  residualSd: number;
  f: number;
  fP: number;
  modelDf: number;
  /** Of the t and F tests: rows less coefficients or, with clusters, their number less one. */
  errorDf: number;
}

/** Everything that depends on the predictors alone, so that many outcomes share one decomposition. */
export interface Design {
  means: number[];
  spreads: number[];
  vifs: number[];
  /** The diagonal of the hat matrix: how far each row's own outcome sets its fitted value. */
  leverages: number[];
  /** The standardised predictors, a row for each observation, and their pseudo-inverse. */
  scores: Matrix;
  projector: Matrix;
}

/** A column is redundant when less than this share of its length is its own: a VIF above 10^12. */
const INDEPENDENCE = 1e-6;

const sumOfSquares = (values: readonly number[]) => sum(values.map((value) => value * value));
const varies = (values: readonly number[]) =>
  Math.max(...values) - Math.min(...values) > 1e-9 * Math.max(...values.map(Math.abs));

function standardise(values: readonly number[]) {
  const centre = mean(values);
  const spread = Math.sqrt(sumOfSquares(values.map((value) => value - centre)) / (values.length - 1));
  return { centre, spread, scores: values.map((value) => (value - centre) / spread) };
}

export function requireRows(rows: number, predictors: number): void {
  if (rows >= predictors + 2) return;
  throw new InputError(
    'too-few-rows',
    `A fit on ${predictors} predictors needs at least ${predictors + 2} datasets, and this selection has ${rows}. Turn a filter off, or use more datasets.`,
  );
}

/** The first predictor that adds nothing to the constant and the predictors before it. */
export function findRedundant(
  predictors: readonly Predictor[],
): { index: number; reason: 'constant' | 'collinear' } | null {
  const constant = predictors.findIndex(({ values }) => !varies(values));
  if (constant >= 0) return { index: constant, reason: 'constant' };
  if (predictors.length === 0) return null;
  const scores = new Matrix(predictors.map(({ values }) => standardise(values).scores)).transpose();
  const index = new QrDecomposition(scores).upperTriangularMatrix
    .diag()
    .findIndex((own) => Math.abs(own) < INDEPENDENCE * Math.sqrt(scores.rows - 1));
  return index < 0 ? null : { index, reason: 'collinear' };
}

/** Works on standardised columns, since row counts and shares differ by six orders of magnitude. */
export function prepareDesign(predictors: readonly Predictor[]): Design {
  if (predictors.length === 0) {
    throw new InputError('no-predictors', 'No predictor varies over these datasets. Turn a filter off.');
  }
  const rows = predictors[0].values.length;
  requireRows(rows, predictors.length);
  const redundant = findRedundant(predictors);
  if (redundant) {
    const cause = redundant.reason === 'constant' ? 'never varies' : 'follows exactly from other predictors';
    throw new InputError(
      'collinear',
      `${predictors[redundant.index].name} ${cause}, so its effect cannot be estimated. Leave it out.`,
    );
  }
  const columns = predictors.map(({ values }) => standardise(values));
  const scores = new Matrix(columns.map((column) => column.scores)).transpose();
  const { orthogonalMatrix, upperTriangularMatrix } = new QrDecomposition(scores);
  const projector = solve(upperTriangularMatrix, orthogonalMatrix.transpose());
  return {
    means: columns.map((column) => column.centre),
    spreads: columns.map((column) => column.spread),
    vifs: projector.to2DArray().map((weights) => sumOfSquares(weights) * (rows - 1)),
    leverages: orthogonalMatrix.to2DArray().map((row) => 1 / rows + sumOfSquares(row)),
    scores,
    projector,
  };
}

/**
 * Liang and Zeger's sandwich with the small-sample factor of Stata and statsmodels.
 * Each estimate is a weighted sum of the outcomes; `weights` has a row for each.
 */
function clusteredCovariance(weights: Matrix, residuals: number[], clusters: readonly string[]): Matrix {
  const names = [...new Set(clusters)];
  const slopes = weights.rows - 1;
  const tooFew = new InputError(
    'too-few-clusters',
    `These ${names.length} families are too few to cluster the errors of ${slopes} predictors. Turn clustering or a filter off.`,
  );
  if (names.length <= slopes) throw tooFew;
  const totals = Matrix.zeros(weights.rows, names.length);
  clusters.forEach((name, row) => {
    const cluster = names.indexOf(name);
    for (let term = 0; term < weights.rows; term++) {
      totals.set(term, cluster, totals.get(term, cluster) + weights.get(term, row) * residuals[row]);
    }
  });
  if (
    new SingularValueDecomposition(totals.subMatrix(1, slopes, 0, names.length - 1).transpose()).rank < slopes
  ) {
    throw tooFew;
  }
  const rows = residuals.length;
  const factor = (names.length / (names.length - 1)) * ((rows - 1) / (rows - weights.rows));
  return totals.mmul(totals.transpose()).mul(factor);
}

/** Ordinary least squares with a constant. With `clusters`, rows of one cluster may err together. */
export function fitOls(design: Design, outcome: readonly number[], clusters?: readonly string[]): OlsFit {
  const { scores, projector, means, spreads } = design;
  const { rows, columns: modelDf } = scores;
  const { centre, spread } = standardise(outcome);
  const centred = Matrix.columnVector(outcome.map((value) => value - centre));
  const effects = projector.mmul(centred);
  const residuals = Matrix.sub(centred, scores.mmul(effects)).to1DArray();
  const unexplained = sumOfSquares(residuals) / (spread * spread * (rows - 1));
  if (!varies(outcome) || unexplained < 1e-20) {
    throw new InputError(
      'no-error',
      'The outcome is constant or follows exactly from the predictors here, so there is nothing to test.',
    );
  }

  const residualDf = rows - modelDf - 1;
  const variance = sumOfSquares(residuals) / residualDf;
  const offsets = Matrix.rowVector(means.map((value, j) => value / spreads[j]));
  const weights = projector.clone().addRow(
    0,
    offsets
      .mmul(projector)
      .neg()
      .add(1 / rows),
  );
  const covariance = clusters
    ? clusteredCovariance(weights, residuals, clusters)
    : weights.mmul(weights.transpose()).mul(variance);
  const errorDf = clusters ? new Set(clusters).size - 1 : residualDf;
  const critical = tQuantile(0.975, errorDf);

  const estimate = (b: number, standardError: number): Estimate => ({
    b,
    standardError,
    t: b / standardError,
    p: 2 * tCdf(-Math.abs(b / standardError), errorDf),
    low: b - critical * standardError,
    high: b + critical * standardError,
  });
  const slopes = effects.to1DArray().map((effect, j): Slope => {
    const error = Math.sqrt(covariance.get(j + 1, j + 1));
    const standardised = estimate(effect / spread, error / spread);
    return {
      ...estimate(effect / spreads[j], error / spreads[j]),
      beta: standardised.b,
      betaLow: standardised.low,
      betaHigh: standardised.high,
      vif: design.vifs[j],
    };
  });
  // Wald's statistic, which is the usual F when errors are not clustered.
  const f = effects.dot(solve(covariance.subMatrix(1, modelDf, 1, modelDf), effects)) / modelDf;
  return {
    intercept: estimate(centre - offsets.dot(effects), Math.sqrt(covariance.get(0, 0))),
    slopes,
    r2: 1 - unexplained,
    adjustedR2: 1 - (unexplained * (rows - 1)) / residualDf,
    residualSd: Math.sqrt(variance),
    f,
    fP: upperTailOfF(f, modelDf, errorDf),
    modelDf,
    errorDf,
  };
}

/** By the reciprocal's lower tail, which keeps its digits where 1 - cdf would round to 0. */
export function upperTailOfF(f: number, numeratorDf: number, denominatorDf: number): number {
  return fCdf(1 / f, denominatorDf, numeratorDf);
}
