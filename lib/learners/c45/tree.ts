import { TOLERANCE } from '@/lib/kernels/assembly/layouts/gain-ratio';
import type { Frame } from '@/lib/table/types';
import type { Training } from '../types';
import type { Test } from './branching';
import { isEmpty, type Cases } from './cases';
import { expectedErrors, SIMPLICITY_BONUS } from './estimate';
import { recurse, type Recursion } from './recursion';
import { Selector } from './selection';
import type { Tally } from './tallies';

export interface Node {
  readonly tally: Tally;
  /** Null at a leaf. */
  readonly fork: Fork | null;
  readonly expectedErrors: number;
  /** The training errors of the subtree as it was grown, before any pruning. */
  readonly grownErrors: number;
}

interface Fork {
  readonly test: Test;
  /** By key. A level that no training case took has no child. */
  readonly children: Map<number, Node>;
}

/** A subtree is dropped at once unless it saves this many training errors. */
const LEAST_SAVING = 1e-3;

function leafOf(tally: Tally, grownErrors = tally.errors): Node {
  return { tally, fork: null, expectedErrors: expectedErrors(tally), grownErrors };
}

/**
 * The errors expected if the cases went down this fork, with each leaf relabelled for them. While they are `intact`
 * they hold the fork's own cases at their own weights, so a subtree that gains no case keeps its estimate.
 */
function* errorsThrough(selector: Selector, fork: Fork, cases: Cases, intact: boolean): Recursion<number> {
  const { stack } = selector;
  const { top } = stack;
  const { branches, missing } = stack.divide(cases, fork.test);
  intact &&= isEmpty(missing);
  let errors = 0;
  for (const branch of branches) {
    const child = fork.children.get(branch.key);
    const members = stack.enter(branch, missing);
    if (intact && child?.tally.count === members.end - members.start) errors += child.expectedErrors;
    else if (child?.fork) errors += yield errorsThrough(selector, child.fork, members, intact);
    else errors += expectedErrors(stack.tally(members));
    stack.top = top;
  }
  return errors;
}

/** Grows a subtree on the cases, or refits the `existing` one to them, and prunes it on the way back up. */
function* build(selector: Selector, cases: Cases, existing?: Fork | null): Recursion<Node> {
  const { stack } = selector;
  const { top } = stack;
  const tally = stack.tally(cases);
  const test = existing === undefined ? selector.choose(cases, tally) : existing?.test;
  if (!test) return leafOf(tally);

  const { branches, missing } = stack.divide(cases, test);
  const children = new Map<number, Node>();
  let grownErrors = 0;
  let asTree = 0;
  let largest: Node | undefined;
  for (const branch of branches) {
    const below = existing && (existing.children.get(branch.key)?.fork ?? null);
    const child = yield build(selector, stack.enter(branch, missing), below);
    stack.top = top;
    children.set(branch.key, child);
    grownErrors += child.grownErrors;
    asTree += child.expectedErrors;
    if (!largest || child.tally.weight > largest.tally.weight - TOLERANCE) largest = child;
  }

  const leaf = leafOf(tally, grownErrors);
  if (!existing && grownErrors >= tally.errors - LEAST_SAVING) return leaf;
  const raised = largest?.fork;
  const asRaised = raised
    ? recurse(errorsThrough(selector, raised, cases, isEmpty(missing)))
    : leaf.expectedErrors;
  const slack = SIMPLICITY_BONUS + TOLERANCE;
  if (leaf.expectedErrors < Math.min(asTree, asRaised) + slack) return leaf;
  if (asRaised < asTree + slack) return { ...(yield build(selector, cases, raised)), grownErrors };
  return { tally, fork: { test, children }, expectedErrors: asTree, grownErrors };
}

export function buildTree(training: Training<Frame>): Node {
  return recurse(build(new Selector(training), { start: 0, end: training.labels.length }));
}
