import { ROOT_PATH, TOLERANCE } from '@/lib/kernels/assembly/layouts/gain-ratio';
import { LEAF_WEIGHT } from '../c45/branching';
import { isEmpty, type Cases, type Condition } from '../c45/cases';
import { expectedErrors, SIMPLICITY_BONUS } from '../c45/estimate';
import { recurse, type Recursion } from '../c45/recursion';
import type { Selector } from '../c45/selection';
import type { Tally } from '../c45/tallies';

interface Rule {
  readonly conditions: Condition[];
  readonly tally: Tally;
}

interface FoundRule extends Rule {
  /** The run of the stack that holds every case which the rule covers, wholly or in part. */
  reach: Cases;
}

function entropyOf({ classWeights, weight }: Tally): number {
  let entropy = 0;
  for (const part of classWeights) entropy -= (part / weight) * Math.log2(part / weight);
  return entropy;
}

/** The indices of the branches with enough weight for a rule, purest first. */
function expansionOrder(tallies: readonly Tally[]): number[] {
  const entropies = tallies.map(entropyOf);
  const order: number[] = [];
  tallies.forEach(({ weight }, index) => weight >= LEAF_WEIGHT - TOLERANCE && order.push(index));
  const compare = (a: number, b: number) =>
    Math.abs(entropies[a] - entropies[b]) > TOLERANCE ? entropies[a] - entropies[b] : a - b;
  return order.sort(compare);
}

/** A hash, never the root's. It leaves out a number's cut, which moves a little from tree to tree. */
function pathBelow(path: number, column: number, key: number): number {
  return (Math.imul(Math.imul(path + column, 0x9e3779b1) + key, 0x85ebca6b) >>> 3) + ROOT_PATH + 1;
}

/** The path to the heaviest leaf of a partial tree, last condition first. It has none where the tree is a leaf. */
function* explore(selector: Selector, cases: Cases, tally: Tally, path: number): Recursion<FoundRule> {
  const leaf = { conditions: [], tally, reach: cases };
  const test = selector.choose(cases, tally, path);
  if (!test) return leaf;
  const { stack } = selector;
  const { top } = stack;
  const { branches, missing } = stack.divide(cases, test);
  const tallies = branches.map((branch) => stack.tally(branch, missing, branch.share));

  // Branches are expanded for as long as each ends up a leaf.
  let best: FoundRule = leaf;
  let bestIndex = -1;
  let allLeaves = true;
  for (const index of expansionOrder(tallies)) {
    const below = pathBelow(path, test.column, branches[index].key);
    const rule = yield explore(selector, stack.enter(branches[index], missing), tallies[index], below);
    stack.top = top;
    allLeaves = rule.conditions.length === 0;
    const lead = bestIndex < 0 ? Infinity : rule.tally.weight - best.tally.weight;
    if (lead > TOLERANCE || (lead > -TOLERANCE && index < bestIndex)) [best, bestIndex] = [rule, index];
    if (!allLeaves) break;
  }
  if (bestIndex < 0) return leaf;
  if (allLeaves) {
    const asTree = tallies.reduce((errors, own) => errors + expectedErrors(own), 0);
    if (expectedErrors(tally) < asTree + SIMPLICITY_BONUS + TOLERANCE) return leaf;
  }
  const { key, share } = branches[bestIndex];
  best.conditions.push({ test, key, share });
  if (!isEmpty(missing)) best.reach = cases;
  return best;
}

/** One rule from a partial C4.5 tree of the cases (Frank and Witten, 1998). */
export function findRule(selector: Selector, cases: Cases): FoundRule {
  const rule = recurse(explore(selector, cases, selector.stack.tally(cases), ROOT_PATH));
  rule.conditions.reverse();
  return rule;
}
