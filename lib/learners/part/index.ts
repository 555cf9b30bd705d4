import type { Column, Frame } from '@/lib/table/types';
import { describeBranch, keyOf, LEAF_WEIGHT, MISSING, wordingsOf } from '../c45/branching';
import { TOLERANCE, type Tally } from '../c45/cases';
import { CONFIDENCE } from '../c45/estimate';
import { Selector } from '../c45/selection';
import { addShares, describeTally, listTallies, type Tallies } from '../c45/tallies';
import type { Wording } from '../splitting/conditions';
import { predictionOf } from '../splitting/prediction';
import type { Names, RawLearner, Training } from '../types';
import { findRule } from './partial-tree';

/** Those of rule `i` run from `starts[i]` to `starts[i + 1]` in the other arrays. */
interface Conditions {
  readonly starts: number[];
  readonly columns: number[];
  /** NaN unless the column holds numbers. */
  readonly thresholds: number[];
  /** A level, or for a number 0 (at most) or 1 (greater). */
  readonly keys: number[];
  /** How far a missing cell meets the condition. */
  readonly shares: number[];
}

interface RuleList {
  readonly classCount: number;
  readonly conditions: Conditions;
  readonly tallies: Tallies;
  readonly wordings: (Wording | null)[];
}

/** How far a row meets a rule, from 0 to 1. Only missing cells make it a fraction. */
function coverage(conditions: Conditions, rule: number, input: readonly Column[], row: number): number {
  const { starts, columns, thresholds, keys, shares } = conditions;
  let covered = 1;
  for (let at = starts[rule + 1] - 1; at >= starts[rule]; at--) {
    const taken = keyOf(input[columns[at]], thresholds[at], row);
    if (taken === MISSING) covered *= shares[at];
    else if (taken !== keys[at]) return 0;
  }
  return covered;
}

/** Finds a rule, takes away the cases that it covers, and repeats. The last rule has no conditions. */
function findRules(training: Training<Frame>): RuleList {
  const { columns, rows: tableRows } = training.input;
  const selector = new Selector(training);
  const conditions: Conditions = { starts: [0], columns: [], thresholds: [], keys: [], shares: [] };
  const tallies: Tally[] = [];
  for (let end = tableRows.length, index = 0; end > 0; index++) {
    const rule = findRule(selector, { start: 0, end });
    for (const { test, key, share } of rule.conditions) {
      conditions.columns.push(test.column);
      conditions.thresholds.push(test.threshold);
      conditions.keys.push(key);
      conditions.shares.push(share);
    }
    conditions.starts.push(conditions.keys.length);
    tallies.push(rule.tally);
    const { rows, weights } = selector.stack;
    let kept = rule.reach.start;
    for (let i = kept; i < rule.reach.end; i++) {
      const uncovered = 1 - coverage(conditions, index, columns, tableRows[rows[i]]);
      rows[kept] = rows[i];
      weights[kept] = weights[i] * uncovered;
      if (uncovered > TOLERANCE && weights[kept] > 0) kept++;
    }
    rows.copyWithin(kept, rule.reach.end, end);
    weights.copyWithin(kept, rule.reach.end, end);
    end -= rule.reach.end - kept;
  }
  return {
    classCount: training.classCount,
    conditions,
    tallies: listTallies(tallies),
    wordings: wordingsOf(columns, conditions.columns),
  };
}

function scoreRows({ classCount, conditions, tallies }: RuleList, { columns, rows }: Frame): Float64Array {
  const scores = new Float64Array(rows.length * classCount);
  for (let i = 0; i < rows.length; i++) {
    for (let rule = 0, weight = 1; weight > 0 && rule < tallies.labels.length; rule++) {
      const covered = coverage(conditions, rule, columns, rows[i]);
      if (covered > 0) addShares(tallies, rule, weight * covered, scores, i * classCount);
      weight *= 1 - covered;
    }
  }
  return scores;
}

/** A bound on a number is left out when a later, tighter one replaces it. */
function describeRule({ conditions, tallies, wordings }: RuleList, rule: number, names: Names) {
  const { starts, columns, thresholds, keys } = conditions;
  const tightest = new Map<string, string>();
  for (let at = starts[rule]; at < starts[rule + 1]; at++) {
    const [name, wording] = [names.columns[columns[at]], wordings[columns[at]]];
    if (wording)
      tightest.set(`${columns[at]}/${keys[at]}`, describeBranch(name, wording, thresholds[at], keys[at]));
  }
  return { conditions: [...tightest.values()], ...describeTally(tallies, rule, names) };
}

export const part: RawLearner<RuleList> = {
  id: 'part',
  name: 'PART',
  explanation:
    'Writes a list of if-then rules, each taken from a small C4.5 tree of the rows that earlier rules left over. The first rule that fits a row decides.',
  source: 'Frank and Witten (1998), Generating accurate rule sets without global optimization',
  paper: 'smith',
  fixedSettings: { 'pruning confidence': CONFIDENCE, 'least rows a branch': LEAF_WEIGHT },
  input: 'raw',
  revision: 1,
  answersByLeaf: true,
  defaults: {},
  // Every rule revisits the rows that are left, and noisy tables with many classes have rules in proportion to their rows.
  cost: ({ trainingRows, testRows, columns, classes }) =>
    2e-4 +
    (columns + 5) * (1e-5 + 1e-7 * trainingRows + 1e-10 * Math.min(classes - 1, 10) * trainingRows ** 2) +
    5e-10 * testRows * trainingRows,

  fit: findRules,
  predict: (rules, input) => predictionOf(scoreRows(rules, input), rules.classCount),
  describe: (rules, names) => ({
    kind: 'rules',
    rules: rules.tallies.labels.map((_, rule) => describeRule(rules, rule, names)),
  }),
};
