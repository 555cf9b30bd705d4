import { argMax } from '@/lib/core/statistics';
import { isNumberColumn, type Column, type Frame, type NumberColumn } from '@/lib/table/types';
import { addShares, describeTally } from '../c45/branching';
import { CaseStack, type Tally } from '../c45/cases';
import { formatBetween } from '../splitting/conditions';
import { midpoint } from '../splitting/midpoint';
import { predictionOf } from '../splitting/prediction';
import type { Names, RawLearner, Training } from '../types';
import { Buckets, SMALLEST_BUCKET } from './buckets';
import { Groups } from './groups';

interface Bucket {
  /** The lowest and highest training value, or level code. */
  readonly low: number;
  readonly high: number;
  readonly tally: Tally;
}

interface OneRule {
  readonly column: number;
  /** Ascending. */
  readonly buckets: Bucket[];
  readonly missing: Tally | null;
  /** For a level, or a missing cell, that training never showed. */
  readonly overall: Tally;
}

function findRule(training: Training<Frame>): OneRule {
  const { input, labels, classCount } = training;
  const groups = new Groups(training);
  const joined = new Buckets(labels.length, classCount);
  const column = argMax(input.columns.map((each) => joined.fill(groups.load(each))));
  joined.fill(groups.load(input.columns[column]));

  const { ends, codes, distinct } = groups;
  const entries = ends[groups.count - 1];
  const cases = new CaseStack(groups.labels.subarray(0, entries), classCount, 0);
  cases.weights.set(groups.sizes.subarray(0, entries));
  const cellOf = (group: number) => (distinct ? distinct[codes[group]] : codes[group]);
  const buckets: Bucket[] = [];
  for (let index = 1; index < joined.count; index++) {
    const first = joined.ends[index - 1];
    const last = joined.ends[index] - 1;
    const tally = cases.tally({ start: ends[first - 1], end: ends[last] });
    buckets.push({ low: cellOf(first), high: cellOf(last), tally });
  }
  return {
    column,
    buckets,
    missing: ends[0] > 0 ? cases.tally({ start: 0, end: ends[0] }) : null,
    overall: cases.tally({ start: 0, end: entries }),
  };
}

function tallyFor({ buckets, missing, overall }: OneRule, column: Column, row: number): Tally {
  const numeric = isNumberColumn(column);
  const cell = numeric ? column.values[row] : column.codes[row];
  if (numeric ? Number.isNaN(cell) : cell < 0) return missing ?? overall;
  if (buckets.length === 0) return overall;
  let at = 0;
  for (let last = buckets.length - 1; at < last;) {
    const middle = (at + last + 1) >> 1;
    const { high } = buckets[middle - 1];
    if (cell > high && cell >= midpoint(high, buckets[middle].low)) at = middle;
    else last = middle - 1;
  }
  return numeric || buckets[at].low === cell ? buckets[at].tally : overall;
}

function describeRange(
  buckets: readonly Bucket[],
  index: number,
  column: NumberColumn,
  name: string,
): string[] {
  const bound = (below: number) => formatBetween(column, buckets[below].high, buckets[below + 1].low);
  if (buckets.length === 1) return [`${name} is known`];
  return [
    ...(index > 0 ? [`${name} ≥ ${bound(index - 1)}`] : []),
    ...(index < buckets.length - 1 ? [`${name} < ${bound(index)}`] : []),
  ];
}

function describeRule(rule: OneRule, column: Column, names: Names) {
  const name = names.columns[rule.column];
  const rules = rule.buckets.map(({ low, tally }, index) => ({
    conditions: isNumberColumn(column)
      ? describeRange(rule.buckets, index, column, name)
      : [`${name} = ${column.levels[low]}`],
    ...describeTally(tally, names),
  }));
  if (rule.missing) rules.push({ conditions: [`${name} is missing`], ...describeTally(rule.missing, names) });
  return rules;
}

export const oner: RawLearner = {
  id: 'oner',
  name: 'OneR',
  explanation:
    'Picks the one column that best predicts the class by itself, and ignores the rest. If it scores nearly as well as the others, the problem is simpler than it looks.',
  source: 'Holte (1993), Very simple classification rules perform well on most commonly used datasets',
  paper: 'smith',
  fixedSettings: { 'least rows a bucket': SMALLEST_BUCKET },
  input: 'raw',
  revision: 1,
  defaults: {},
  cost: ({ trainingRows, testRows, columns, classes }) =>
    1e-4 + (columns + 2) * (1e-5 + 3e-8 * trainingRows) + 1e-8 * testRows * (classes + 10),

  fit(training) {
    const { classCount } = training;
    const rule = findRule(training);
    const trained = training.input.columns[rule.column];
    return {
      predict({ columns, rows }) {
        const scores = new Float64Array(rows.length * classCount);
        for (let i = 0; i < rows.length; i++) {
          addShares(tallyFor(rule, columns[rule.column], rows[i]), 1, scores, i * classCount);
        }
        return predictionOf(scores, classCount);
      },
      describe: (names) => ({ kind: 'rules', rules: describeRule(rule, trained, names) }),
    };
  },
};
