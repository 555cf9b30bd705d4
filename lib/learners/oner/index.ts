import { argMax } from '@/lib/core/statistics';
import { isNumberColumn, type Column, type Frame } from '@/lib/table/types';
import { CaseStack, type Tally } from '../c45/cases';
import { addShares, describeTally, listTallies, type Tallies } from '../c45/tallies';
import { formatBetween, holdsNumbers, wordingOf, type Wording } from '../splitting/conditions';
import { midpoint } from '../splitting/midpoint';
import { predictionOf } from '../splitting/prediction';
import type { Names, RawLearner, Training } from '../types';
import { Buckets, SMALLEST_BUCKET } from './buckets';
import { Groups } from './groups';

interface OneRule {
  readonly classCount: number;
  readonly column: number;
  readonly wording: Wording;
  /** By bucket, ascending: the lowest and highest training value, or level code. */
  readonly lows: number[];
  readonly highs: number[];
  /** One for each bucket; then all rows', for what training never showed; then the missing cells', if any. */
  readonly tallies: Tallies;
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
  const lows: number[] = [];
  const highs: number[] = [];
  const tallies: Tally[] = [];
  for (let index = 1; index < joined.count; index++) {
    const first = joined.ends[index - 1];
    const last = joined.ends[index] - 1;
    lows.push(cellOf(first));
    highs.push(cellOf(last));
    tallies.push(cases.tally({ start: ends[first - 1], end: ends[last] }));
  }
  tallies.push(cases.tally({ start: 0, end: entries }));
  if (ends[0] > 0) tallies.push(cases.tally({ start: 0, end: ends[0] }));
  const wording = wordingOf(input.columns[column]);
  return { classCount, column, wording, lows, highs, tallies: listTallies(tallies) };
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
