import { once } from '@/lib/core/memo';
import { mean, sum } from '@/lib/core/statistics';
import { isNumberColumn } from '@/lib/table/types';
import { dotProducts } from './algebra/products';
import { sdRatio, spanOf, squaredCanonicalCorrelations } from './discriminant';
import { shared, undefinedBecause, type Measure, type Reading, type Subject } from './measure';
import { centre, excessKurtosis, momentsOf, sampleSkewness, type Moments } from './moments';
import { matrixShape, pairwiseShape, sameSample, takeSample, type SizeRule } from './sample';
import { SMITH } from './sources';

const NO_NUMBERS = undefinedBecause('There is no numeric predictor that varies.');
const NO_SEPARATION = 1e-12;

/** The numeric columns that vary: the only ones that these measures use. */
const numbers = shared(({ problem }) => {
  const measured = problem.predictors
    .filter(isNumberColumn)
    .map((column) => [column, momentsOf(column.values)] as const)
    .filter(([, { sd }]) => sd > 0);
  return {
    problem: { ...problem, predictors: measured.map(([column]) => column) },
    moments: new Map(measured),
  };
});

/** A sample's columns, centred and of unit length, so that their dot products are correlations. */
function standardise(subject: Subject, rule: SizeRule) {
  const { problem, moments } = numbers(subject);
  const sample = takeSample(subject, rule, problem);
  const columns = sample.problem.predictors.filter(isNumberColumn).flatMap((column) => {
    const { mean, sd, count } = moments.get(column) ?? momentsOf(column.values);
    return sd > 0 ? [centre(column.values, mean, 1 / (sd * Math.sqrt(count - 1)))] : [];
  });
  return { ...sample, columns, correlations: once(() => dotProducts(columns)) };
}

const matrixSample = shared((subject) => standardise(subject, matrixShape));

const span = shared((subject) => {
  const { columns, correlations } = matrixSample(subject);
  return columns.length > 0 ? spanOf(columns, correlations) : null;
});

const canonicalSquares = shared((subject) => {
  const found = span(subject);
  return found && squaredCanonicalCorrelations(found, matrixSample(subject).problem);
});

function meanAbsolute(subject: Subject, statistic: (moments: Moments) => number): Reading {
  const all = [...numbers(subject).moments.values()];
  if (all.length === 0) return NO_NUMBERS;
  const usable = all.filter(({ count }) => count >= 4);
  if (usable.length === 0) return undefinedBecause('No numeric predictor has four known values.');
  return { value: mean(usable.map((moments) => Math.abs(statistic(moments)))) };
}

function meanCorrelation(subject: Subject): Reading {
  const { columns, correlations, note } = sameSample(
    subject,
    pairwiseShape,
    matrixShape,
    numbers(subject).problem,
  )
    ? matrixSample(subject)
    : standardise(subject, pairwiseShape);
  if (columns.length < 2) return undefinedBecause('It needs two numeric predictors that vary.');
  let total = 0;
  correlations().forEach((row, i) => {
    for (let j = 0; j < i; j++) total += Math.abs(row[j]);
  });
  return { value: total / ((columns.length * (columns.length - 1)) / 2), note };
}

function canonicalCorrelation(subject: Subject, index: number): Reading {
  const squares = canonicalSquares(subject);
  if (!squares) return NO_NUMBERS;
  if (index >= squares.length) {
    return undefinedBecause('A second direction needs three classes and two independent numeric predictors.');
  }
  return { value: Math.sqrt(squares[index]), note: matrixSample(subject).note };
}

/** Statlog's definition, which Smith et al. cite but word as a share of eigenvalues. */
function separationShare(subject: Subject, directions: number): Reading {
  const squares = canonicalSquares(subject);
  if (!squares) return NO_NUMBERS;
  if (sum(squares) <= NO_SEPARATION)
    return undefinedBecause('All classes have the same mean in every column.');
  return { value: sum(squares.slice(0, directions)) / sum(squares), note: matrixSample(subject).note };
}

function spreadRatio(subject: Subject): Reading {
  const found = span(subject);
  if (!found) return NO_NUMBERS;
  const { problem, note } = matrixSample(subject);
  const value = sdRatio(found, problem);
  if (value !== null) return { value, note };
  return undefinedBecause(
    'It needs two classes that each have more rows than there are numeric predictors, and vary in all of them.',
  );
}

const common = { kind: 'statistical', paper: 'smith', source: SMITH } as const;

export const STATISTICAL_MEASURES: Measure[] = [
  {
    ...common,
    id: 'skew',
    name: 'Skewness',
    explanation: 'How lopsided the numeric columns are on average: 0 is symmetric, above 1 has a long tail.',
    compute: (subject) => meanAbsolute(subject, sampleSkewness),
  },
  {
    ...common,
    id: 'kurtosis',
    name: 'Kurtosis',
    explanation:
      'How far the tails of the numeric columns are from a bell curve’s. Large values mean outliers.',
    compute: (subject) => meanAbsolute(subject, excessKurtosis),
  },
  {
    ...common,
    id: 'correl',
    name: 'Correlation between predictors',
    explanation: 'How much the numeric columns repeat each other, from 0 to 1. High values hurt naive Bayes.',
    compute: meanCorrelation,
  },
  {
    ...common,
    id: 'cancor1',
    name: 'First canonical correlation',
    explanation: 'How well the best weighted sum of the numeric columns separates the classes, from 0 to 1.',
    compute: (subject) => canonicalCorrelation(subject, 0),
  },
  {
    ...common,
    id: 'cancor2',
    name: 'Second canonical correlation',
    explanation:
      'How well a second weighted sum, unrelated to the first, separates the classes, from 0 to 1.',
    compute: (subject) => canonicalCorrelation(subject, 1),
  },
  {
    ...common,
    id: 'fract1',
    name: 'Separation in one direction',
    explanation:
      'The share of the separation between class means that lies along one line. Always 1 for two classes.',
    compute: (subject) => separationShare(subject, 1),
  },
  {
    ...common,
    id: 'fract2',
    name: 'Separation in two directions',
    explanation: 'The share of the separation between class means that lies in one plane.',
    compute: (subject) => separationShare(subject, 2),
  },
  {
    ...common,
    id: 'sdRatio',
    name: 'Spread ratio',
    explanation:
      'How much the classes differ in spread and shape: 1 is alike, and more favours curved boundaries.',
    compute: spreadRatio,
  },
];
