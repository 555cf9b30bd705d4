import { sum } from '@/lib/core/statistics';
import { countClasses } from '@/lib/table/rows';
import { isNumberColumn, type Column } from '@/lib/table/types';
import { shared, undefinedBecause, type Measure, type Reading, type Subject } from './measure';
import { SMITH, UDDIN } from './sources';

/** The rows of each class that occurs. */
export const classSizes = shared(({ problem }) =>
  Array.from(countClasses(problem.labels, problem.classes.length)).filter((rows) => rows > 0),
);

export const NEEDS_TWO_CLASSES = undefinedBecause('Defined only for tables with two classes.');

function percentOfColumns(
  { problem: { predictors } }: Subject,
  counts: (column: Column) => boolean,
): Reading {
  return { value: (100 * predictors.filter(counts).length) / predictors.length };
}

function percentOfRows(subject: Subject, pick: (...sizes: number[]) => number): Reading {
  return { value: (100 * pick(...classSizes(subject))) / subject.problem.rows };
}

const both = { kind: 'size', paper: 'both', source: `${SMITH}; ${UDDIN}` } as const;
const smith = { kind: 'size', paper: 'smith', source: SMITH } as const;

export const SIZE_MEASURES: Measure[] = [
  {
    ...both,
    id: 'attributes',
    name: 'Predictors',
    explanation:
      'How many columns there are to predict from. Many columns for few rows favour simple models.',
    compute: ({ problem }) => ({ value: problem.predictors.length }),
  },
  {
    ...both,
    id: 'instances',
    name: 'Rows',
    explanation: 'How many rows have a class. Flexible models need many rows to pay off.',
    compute: ({ problem }) => ({ value: problem.rows }),
  },
  {
    ...smith,
    id: 'classes',
    name: 'Classes',
    explanation: 'How many different values the target takes.',
    compute: (subject) => ({ value: classSizes(subject).length }),
  },
  {
    ...smith,
    id: 'discretePct',
    name: 'Categorical predictors (%)',
    explanation: 'The share of predictors that hold categories, ordered or not.',
    compute: (subject) => percentOfColumns(subject, (column) => !isNumberColumn(column)),
  },
  {
    ...smith,
    id: 'continuousPct',
    name: 'Numeric predictors (%)',
    explanation: 'The share of predictors that hold numbers.',
    compute: (subject) => percentOfColumns(subject, isNumberColumn),
  },
  {
    ...smith,
    id: 'missingPct',
    name: 'Missing cells (%)',
    explanation: 'The share of predictor cells that are blank.',
    compute: ({ problem: { predictors, rows } }) => ({
      value: (100 * sum(predictors.map((column) => column.missing))) / (rows * predictors.length),
    }),
  },
  {
    ...smith,
    id: 'maxClassPct',
    name: 'Largest class (%)',
    explanation: 'The share of rows in the commonest class: the accuracy of always guessing it.',
    compute: (subject) => percentOfRows(subject, Math.max),
  },
  {
    ...smith,
    id: 'minClassPct',
    name: 'Smallest class (%)',
    explanation: 'The share of rows in the rarest class, which is usually the hardest to learn.',
    compute: (subject) => percentOfRows(subject, Math.min),
  },
  {
    kind: 'size',
    paper: 'uddin',
    source: UDDIN,
    id: 'classRatio',
    name: 'Class ratio',
    explanation: 'Rows of the rarer class for each row of the commoner: 1 is balanced, near 0 is lopsided.',
    compute(subject) {
      const sizes = classSizes(subject);
      return sizes.length === 2 ? { value: Math.min(...sizes) / Math.max(...sizes) } : NEEDS_TWO_CLASSES;
    },
  },
];
