import type { Column, Frame } from '@/lib/table/types';
import { addShares, describeBranch, describeTally, keyOf, LEAF_WEIGHT, MISSING } from '../c45/branching';
import { TOLERANCE } from '../c45/cases';
import { CONFIDENCE } from '../c45/estimate';
import { Selector } from '../c45/selection';
import { predictionOf } from '../splitting/prediction';
import type { Names, RawLearner, Training } from '../types';
import { findRule, type Rule } from './partial-tree';

/** How far a row meets a rule, from 0 to 1. Only missing cells make it a fraction. */
function coverage({ conditions }: Rule, columns: readonly Column[], row: number): number {
  let covered = 1;
  for (let i = conditions.length - 1; i >= 0; i--) {
    const { test, key, share } = conditions[i];
    const taken = keyOf(test, columns, row);
    if (taken === MISSING) covered *= share;
    else if (taken !== key) return 0;
  }
  return covered;
}

/** Finds a rule, takes away the cases that it covers, and repeats. The last rule has no conditions. */
function findRules(training: Training<Frame>): Rule[] {
  const { columns, rows: tableRows } = training.input;
  const selector = new Selector(training);
  const rules: Rule[] = [];
  for (let end = tableRows.length; end > 0;) {
    const rule = findRule(selector, { start: 0, end });
    rules.push(rule);
    const { rows, weights } = selector.stack;
    let kept = rule.reach.start;
    for (let i = kept; i < rule.reach.end; i++) {
      const uncovered = 1 - coverage(rule, columns, tableRows[rows[i]]);
      rows[kept] = rows[i];
      weights[kept] = weights[i] * uncovered;
      if (uncovered > TOLERANCE && weights[kept] > 0) kept++;
    }
    rows.copyWithin(kept, rule.reach.end, end);
    weights.copyWithin(kept, rule.reach.end, end);
    end -= rule.reach.end - kept;
  }
  return rules;
}

function scoreRows(rules: readonly Rule[], { columns, rows }: Frame, classCount: number): Float64Array {
  const scores = new Float64Array(rows.length * classCount);
  for (let i = 0; i < rows.length; i++) {
    for (let index = 0, weight = 1; weight > 0 && index < rules.length; index++) {
      const covered = coverage(rules[index], columns, rows[i]);
      if (covered > 0) addShares(rules[index].tally, weight * covered, scores, i * classCount);
      weight *= 1 - covered;
    }
  }
  return scores;
}

/** A bound on a number is left out when a later, tighter one replaces it. */
function describeRule({ conditions, tally }: Rule, columns: readonly Column[], names: Names) {
  const tightest = new Map(
    conditions.map((condition) => [`${condition.test.column}/${condition.key}`, condition]),
  );
  return {
    conditions: Array.from(tightest.values(), ({ test, key }) => describeBranch(test, key, columns, names)),
    ...describeTally(tally, names),
  };
}

export const part: RawLearner = {
  id: 'part',
  name: 'PART',
  explanation:
    'Writes a list of if-then rules, each taken from a small C4.5 tree of the rows that earlier rules left over. The first rule that fits a row decides.',
  source: 'Frank and Witten (1998), Generating accurate rule sets without global optimization',
  paper: 'smith',
  fixedSettings: { 'pruning confidence': CONFIDENCE, 'least rows a branch': LEAF_WEIGHT },
  input: 'raw',
  revision: 1,
  defaults: {},
  // Every rule revisits the rows that are left, and noisy tables with many classes have rules in proportion to their rows.
  cost: ({ trainingRows, testRows, columns, classes }) =>
    2e-4 +
    (columns + 5) * (1e-5 + 1e-7 * trainingRows + 1e-10 * Math.min(classes - 1, 10) * trainingRows ** 2) +
    5e-10 * testRows * trainingRows,

  fit(training) {
    const { classCount } = training;
    const { columns } = training.input;
    const rules = findRules(training);
    return {
      predict: (input) => predictionOf(scoreRows(rules, input, classCount), classCount),
      describe: (names) => ({
        kind: 'rules',
        rules: rules.map((rule) => describeRule(rule, columns, names)),
      }),
    };
  },
};
