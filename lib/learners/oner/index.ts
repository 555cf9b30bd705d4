import { argMax } from '@/lib/core/statistics';
import { gatherInts } from '@/lib/table/rows';
import { isNumberColumn, type Column, type Frame, type NumberColumn } from '@/lib/table/types';
import { addShares, describeTally } from '../c45/branching';
import { CaseStack, type Tally } from '../c45/cases';
import { formatBetween } from '../splitting/conditions';
import { midpoint } from '../splitting/midpoint';
import { predictionOf } from '../splitting/prediction';
import type { Names, RawLearner, Training } from '../types';
import { BucketCutter } from './buckets';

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

function cellsOf(column: Column): Float64Array | Int32Array {
  return isNumberColumn(column) ? column.values : column.codes;
}

function findRule(training: Training<Frame>): OneRule {
  const { input, labels, classCount } = training;
  const cutter = new BucketCutter(training);
  const column = argMax(input.columns.map((each) => cutter.cut(each).correct));
  const { order, ends } = cutter.cut(input.columns[column]);
  const cases = new CaseStack(gatherInts(labels, order), classCount, 0);
  const cells = cellsOf(input.columns[column]);
  const buckets = ends.map((end, index) => {
    const start = index === 0 ? 0 : ends[index - 1];
    const [low, high] = [cells[input.rows[order[start]]], cells[input.rows[order[end - 1]]]];
    return { low, high, tally: cases.tally({ start, end }) };
  });
  const known = ends.at(-1) ?? 0;
  return {
    column,
    buckets,
    missing: known < order.length ? cases.tally({ start: known, end: order.length }) : null,
    overall: cases.tally({ start: 0, end: order.length }),
  };
}

function tallyFor({ buckets, missing, overall }: OneRule, column: Column, row: number): Tally {
  const cell = cellsOf(column)[row];
  const numeric = isNumberColumn(column);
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
  input: 'raw',
  revision: 1,
  defaults: {},
  cost: ({ trainingRows, testRows, columns }) => 1e-4 + 3e-8 * trainingRows * (columns + 2) + 1e-7 * testRows,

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
