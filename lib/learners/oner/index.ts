import { SMALLEST_BUCKET } from '@/lib/kernels/assembly/layouts/oner';
import { isNumberColumn, type Column, type Frame } from '@/lib/table/types';
import { addShares, describeTally } from '../c45/tallies';
import { formatBetween, holdsNumbers, wordingOf, type Wording } from '../splitting/conditions';
import { midpoint } from '../splitting/midpoint';
import { predictionOf } from '../splitting/prediction';
import type { Names, RawLearner, Training } from '../types';
import { findBuckets, type Buckets } from './buckets';

interface OneRule extends Buckets {
  readonly classCount: number;
  readonly wording: Wording;
}

function findRule(training: Training<Frame>): OneRule {
  const buckets = findBuckets(training);
  return {
    ...buckets,
    classCount: training.classCount,
    wording: wordingOf(training.input.columns[buckets.column]),
  };
}

function tallyFor({ lows, highs, tallies }: OneRule, column: Column, row: number): number {
  const numeric = isNumberColumn(column);
  const cell = numeric ? column.values[row] : column.codes[row];
  if (numeric ? Number.isNaN(cell) : cell < 0) return tallies.labels.length - 1;
  let at = 0;
  for (let last = lows.length - 1; at < last;) {
    const middle = (at + last + 1) >> 1;
    if (cell > highs[middle - 1] && cell >= midpoint(highs[middle - 1], lows[middle])) at = middle;
    else last = middle - 1;
  }
  return numeric || lows[at] === cell ? at : lows.length;
}

function describeBucket({ wording, lows, highs }: OneRule, index: number, name: string): string[] {
  if (!holdsNumbers(wording)) return [`${name} = ${wording.levels[lows[index]]}`];
  const bound = (below: number) => formatBetween(wording, highs[below], lows[below + 1]);
  if (lows.length === 1) return [`${name} is known`];
  return [
    ...(index > 0 ? [`${name} ≥ ${bound(index - 1)}`] : []),
    ...(index < lows.length - 1 ? [`${name} < ${bound(index)}`] : []),
  ];
}

function describeRule(rule: OneRule, names: Names) {
  const { lows, tallies } = rule;
  const name = names.columns[rule.column];
  const rules = lows.map((_, index) => ({
    conditions: describeBucket(rule, index, name),
    ...describeTally(tallies, index, names),
  }));
  if (tallies.labels.length > lows.length + 1)
    rules.push({ conditions: [`${name} is missing`], ...describeTally(tallies, lows.length + 1, names) });
  return rules;
}

export const oner: RawLearner<OneRule> = {
  id: 'oner',
  name: 'OneR',
  explanation:
    'Picks the one column that best predicts the class by itself, and ignores the rest. If it scores nearly as well as the others, the problem is simpler than it looks.',
  source: 'Holte (1993), Very simple classification rules perform well on most commonly used datasets',
  paper: 'smith',
  fixedSettings: { 'least rows a bucket': SMALLEST_BUCKET },
  input: 'raw',
  revision: 1,
  answersByLeaf: true,
  defaults: {},
  cost: ({ trainingRows, testRows, columns, classes }) =>
    1e-4 + (columns + 2) * (1e-5 + 3e-8 * trainingRows) + 1e-8 * testRows * (classes + 10),

  fit: findRule,
  predict(rule, { columns, rows }) {
    const { classCount, column, tallies } = rule;
    const scores = new Float64Array(rows.length * classCount);
    for (let i = 0; i < rows.length; i++)
      addShares(tallies, tallyFor(rule, columns[column], rows[i]), 1, scores, i * classCount);
    return predictionOf(scores, classCount);
  },
  describe: (rule, names) => ({ kind: 'rules', rules: describeRule(rule, names) }),
};
