import { mean, sum } from '@/lib/core/statistics';
import { encode as encodeFrame, fitEncoder } from '@/lib/features/encoding';
import { allRows, countClasses } from '@/lib/table/rows';
import { componentWeights } from './component-weights';
import { shared, undefinedBecause, type Measure, type Reading, type Subject } from './measure';
import { centre, excessKurtosis, momentsOf, type Moments } from './moments';
import {
  columnwiseSample,
  columnwiseShape,
  matrixShape,
  sameSample,
  takeSample,
  type Sample,
} from './sample';
import { classSizes, NEEDS_TWO_CLASSES } from './size';
import { UDDIN } from './sources';

const CONSTANT_SD = 1e-12;

/** The encoded columns that vary. The rarer class is the positive one, so the labels' spelling changes nothing. */
function encode({ problem, note }: Sample) {
  const sizes = countClasses(problem.labels, problem.classes.length);
  const positive = sizes.lastIndexOf(Math.min(...sizes.filter((size) => size > 0)));
  const labels = problem.labels.map((label) => (label === positive ? 1 : 0));
  const frame = { columns: problem.predictors, rows: allRows(problem.rows) };
  const columns = encodeFrame(fitEncoder(frame, labels, 2), frame)
    .columns.map((values) => ({ values, moments: momentsOf(values) }))
    .filter(({ moments }) => moments.sd > CONSTANT_SD);
  return { columns, note };
}

const plain = shared((subject) => encode(columnwiseSample(subject)));

const weighted = shared((subject) =>
  sameSample(subject, columnwiseShape, matrixShape)
    ? plain(subject)
    : encode(takeSample(subject, matrixShape)),
);

const weights = shared((subject) =>
  componentWeights(weighted(subject).columns.map(({ values, moments }) => centre(values, moments.mean))),
);

interface Statistic {
  id: string;
  name: string;
  meaning: string;
  of(moments: Moments): number;
  fewestRows: number;
}

const STATISTICS: Statistic[] = [
  {
    id: 'Mean',
    name: 'mean',
    meaning: 'Where values sit between their column’s minimum (0) and maximum (1)',
    of: ({ mean }) => mean,
    fewestRows: 2,
  },
  {
    id: 'Sd',
    name: 'standard deviation',
    meaning: 'How widely values spread, as a share of their column’s range',
    of: ({ sd }) => sd,
    fewestRows: 2,
  },
  {
    id: 'Skewness',
    name: 'skewness',
    meaning: 'Which way the encoded columns trail off (positive: towards high values)',
    of: ({ cubes, count }) => cubes / (count - 1),
    fewestRows: 2,
  },
  {
    id: 'Kurtosis',
    name: 'kurtosis',
    meaning:
      'How heavy the tails of the encoded columns are (0: a bell curve; more: outliers or rare levels)',
    of: excessKurtosis,
    fewestRows: 4,
  },
];

function average(subject: Subject, statistic: Statistic, byComponents: boolean): Reading {
  if (classSizes(subject).length !== 2) return NEEDS_TWO_CLASSES;
  if (subject.problem.rows < statistic.fewestRows) {
    return undefinedBecause(`It needs ${statistic.fewestRows} rows.`);
  }
  const { columns, note } = byComponents ? weighted(subject) : plain(subject);
  if (columns.length === 0) return undefinedBecause('No predictor varies once it is encoded.');
  const values = columns.map(({ moments }) => statistic.of(moments));
  return {
    value: byComponents ? sum(weights(subject).map((weight, j) => weight * values[j])) : mean(values),
    note,
  };
}

const common = { kind: 'encoded', paper: 'uddin', source: UDDIN } as const;

export const ENCODED_MEASURES: Measure[] = [
  ...STATISTICS.map((statistic) => ({
    ...common,
    id: `scaled${statistic.id}`,
    name: `Scaled ${statistic.name}`,
    explanation: `${statistic.meaning}, with every column counting alike.`,
    compute: (subject: Subject) => average(subject, statistic, false),
  })),
  ...STATISTICS.map((statistic) => ({
    ...common,
    id: `weighted${statistic.id}`,
    name: `PCA-weighted ${statistic.name}`,
    explanation: `${statistic.meaning}, with more weight on the columns that carry most variation.`,
    compute: (subject: Subject) => average(subject, statistic, true),
  })),
];
