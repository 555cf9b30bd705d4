// The test rows of some splits as one list, and which of them may teach what is learned from the others' answers.
import { memoByIdentity } from '@/lib/core/memo';
import { allRows, countClasses, gatherInts } from '@/lib/table/rows';
import type { Problem } from '@/lib/table/types';
import { isLone, type Plan, type Split } from './folds';

export interface HeldOutFold {
  /** Where its test rows stand in the list. */
  readonly places: Int32Array;
  /** The places whose answers may be learned from: the other folds' or, in time order, the earlier folds'. */
  readonly teachers: Int32Array;
  /** Each class's share of the fold's training rows. */
  readonly shares: number[];
}

export interface HeldOut {
  readonly classCount: number;
  /** The problem's rows, ascending. The other arrays follow this order. */
  readonly rows: Int32Array;
  readonly actual: Int32Array;
  readonly foldOf: Int32Array;
  /** Where each split's test rows stand in the list. */
  readonly tests: readonly Int32Array[];
  /** One for each split, unless a lone one has been halved. */
  readonly folds: readonly HeldOutFold[];
  /** Each class's share of all the problem's rows. */
  readonly shares: number[];
}

/** A class without rows counts as half a row, so that a share can be divided by. */
export function classShares(labels: Int32Array, classCount: number): number[] {
  return Array.from(countClasses(labels, classCount), (count) => (count || 0.5) / labels.length);
}

export function heldOutOf(problem: Problem, splits: readonly Split[], inTimeOrder: boolean): HeldOut {
  const classCount = problem.classes.length;
  const testedIn = new Int32Array(problem.rows).fill(-1);
  splits.forEach(({ test }, fold) => test.rows.forEach((row) => (testedIn[row] = fold)));
  const rows = allRows(problem.rows).filter((row) => testedIn[row] >= 0);
  const foldOf = gatherInts(testedIn, rows);
  const all = allRows(rows.length);
  const tests = splits.map((_, fold) => all.filter((place) => foldOf[place] === fold));
  return {
    classCount,
    rows,
    tests,
    actual: gatherInts(problem.labels, rows),
    foldOf,
    folds: splits.map(({ train }, fold) => ({
      places: tests[fold],
      teachers: all.filter((place) => (inTimeOrder ? foldOf[place] < fold : foldOf[place] !== fold)),
      shares: classShares(gatherInts(problem.labels, train.rows), classCount),
    })),
    shares: classShares(problem.labels, classCount),
  };
}

/**
 * A lone split has no other to calibrate it, so each half of each class's rows calibrates the other half. A group
 * follows its first row.
 */
export function halved(heldOut: HeldOut, groups: Int32Array | null = null): HeldOut {
  const [{ places, shares }] = heldOut.folds;
  const dealt = new Int32Array(heldOut.classCount);
  const halfOfGroup = new Map<number, number>();
  const half = heldOut.actual.map((label, place) => {
    if (!groups) return dealt[label]++ % 2;
    const group = groups[heldOut.rows[place]];
    const side = halfOfGroup.get(group) ?? dealt[label]++ % 2;
    halfOfGroup.set(group, side);
    return side;
  });
  const halves = [0, 1].map((side) => places.filter((place) => half[place] === side));
  return {
    ...heldOut,
    folds: halves.map((own, side) => ({ places: own, teachers: halves[1 - side], shares })),
  };
}

const ofPlan = memoByIdentity<Plan, { heldOut?: HeldOut }>(() => ({}), 'kept');

export function heldOutOfPlan(problem: Problem, plan: Plan): HeldOut {
  const make = () => heldOutOf(problem, plan.splits, plan.scheme === 'forward');
  return (ofPlan(plan).heldOut ??= isLone(plan) ? halved(make(), problem.groups) : make());
}

function pool<Values extends Int32Array | Float64Array>(
  { tests }: HeldOut,
  parts: readonly ArrayLike<number>[],
  into: Values,
  width: number,
): Values {
  tests.forEach((places, fold) => {
    const part = parts[fold];
    for (let i = 0; i < places.length; i++) {
      for (let k = 0; k < width; k++) into[places[i] * width + k] = part[i * width + k];
    }
  });
  return into;
}

/** Each fold's labels, in the order of the list. */
export function poolLabels(heldOut: HeldOut, parts: readonly Int32Array[]): Int32Array {
  return pool(heldOut, parts, new Int32Array(heldOut.rows.length), 1);
}

/** Likewise for a value for each class. */
export function poolScores(heldOut: HeldOut, parts: readonly Float64Array[]): Float64Array {
  return pool(heldOut, parts, new Float64Array(heldOut.rows.length * heldOut.classCount), heldOut.classCount);
}
