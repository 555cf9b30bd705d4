import type { Frame } from '@/lib/table/types';
import { describeBranch, LEAF_WEIGHT, wordingsOf } from '../c45/branching';
import { CONFIDENCE } from '../c45/estimate';
import { Selector } from '../c45/selection';
import { describeTally, listTallies, type Tally } from '../c45/tallies';
import { predictionOf } from '../splitting/prediction';
import type { Names, RawLearner, Training } from '../types';
import { findRule } from './partial-tree';
import { scoreRows, type Conditions, type RuleList } from './rule-list';

/** Finds a rule, takes away the cases that it covers, and repeats. The last rule has no conditions. */
function findRules(training: Training<Frame>): RuleList {
  const { columns, rows } = training.input;
  const selector = new Selector(training, true);
  const conditions: Conditions = { starts: [0], columns: [], thresholds: [], keys: [], shares: [] };
  const tallies: Tally[] = [];
  for (let end = rows.length; end > 0;) {
    const rule = findRule(selector, { start: 0, end });
    for (const { test, key, share } of rule.conditions) {
      conditions.columns.push(test.column);
      conditions.thresholds.push(test.threshold);
      conditions.keys.push(key);
      conditions.shares.push(share);
    }
    conditions.starts.push(conditions.keys.length);
    tallies.push(rule.tally);
    end = selector.stack.remove(rule.conditions, rule.reach, end);
  }
  return {
    classCount: training.classCount,
    conditions,
    tallies: listTallies(tallies),
    wordings: wordingsOf(columns, conditions.columns),
  };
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
