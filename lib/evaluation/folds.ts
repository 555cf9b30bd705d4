import { InputError } from '@/lib/core/errors';
import { createRandom, type Random } from '@/lib/core/random';
import { argMax } from '@/lib/core/statistics';
import {
  allRows,
  countClasses,
  gatherFloats,
  gatherInts,
  shuffleByClass,
  stratifiedSample,
} from '@/lib/table/rows';
import type { Frame, Problem } from '@/lib/table/types';

export const FOLD_COUNT = 5;
/** More test rows would narrow an accuracy's interval only below half a point. */
const MOST_TEST_ROWS = 50_000;
/** From here a fifth of the rows says nearly all that five folds would. */
const ONE_SPLIT_FROM_ROWS = 100_000;
/** One split of fewer groups would test too few of them. */
const FEWEST_TESTED_GROUPS = 2000;

export interface Split {
  readonly train: Frame;
  readonly test: Frame;
}

export type Scheme = 'stratified' | 'grouped' | 'forward' | 'given';

/** The splits of one analysis: the same for every algorithm. */
export interface Plan {
  readonly scheme: Scheme;
  readonly splits: readonly Split[];
  /** Ascending. */
  readonly testRows: Int32Array;
  readonly sampled: boolean;
  /** Every algorithm trains on all its rows, with no race. */
  readonly allRows: boolean;
}

/** A fold for each row of the problem; only those of the rows being split mean anything. */
type Assignment = Int32Array;

function stratify(problem: Problem, rows: Int32Array, random: Random): Assignment {
  const folds = new Int32Array(problem.rows);
  let dealt = 0;
  for (const list of shuffleByClass(problem, rows, random)) {
    for (let i = 0; i < list.length; i++) folds[list[i]] = dealt++ % FOLD_COUNT;
  }
  return folds;
}

/** Each group, largest first, goes to the fold that so far holds least of its classes. */
function stratifyGroups(problem: Problem, groups: Int32Array, rows: Int32Array, random: Random): Assignment {
  const members = new Map<number, number[]>();
  for (const row of rows) {
    if (!members.get(groups[row])?.push(row)) members.set(groups[row], [row]);
  }
  const totals = countClasses(gatherInts(problem.labels, rows), problem.classes.length);
  const held = Array.from({ length: FOLD_COUNT }, () => ({
    rows: 0,
    byClass: new Float64Array(totals.length),
  }));
  const folds = new Int32Array(problem.rows);
  for (const group of random.shuffle([...members.values()]).sort((a, b) => b.length - a.length)) {
    const room = held.map((fold) => {
      let crowding = (1e-6 * fold.rows) / rows.length;
      for (const row of group)
        crowding += fold.byClass[problem.labels[row]] / totals[problem.labels[row]] ** 2;
      return -crowding;
    });
    const fold = argMax(room);
    held[fold].rows += group.length;
    for (const row of group) {
      folds[row] = fold;
      held[fold].byClass[problem.labels[row]]++;
    }
  }
  return folds;
}

function splitOf(problem: Problem, train: Int32Array, test: Int32Array): Split {
  return {
    train: { columns: problem.predictors, rows: train },
    test: { columns: problem.predictors, rows: test },
  };
}

function splitsOf(problem: Problem, rows: Int32Array, folds: Assignment, count: number): Split[] {
  const sizes = countClasses(gatherInts(folds, rows), count);
  return Array.from(sizes, (size, fold) => {
    const [train, test] = [new Int32Array(rows.length - size), new Int32Array(size)];
    for (let i = 0, tested = 0; i < rows.length; i++) {
      if (folds[rows[i]] === fold) test[tested++] = rows[i];
      else train[i - tested] = rows[i];
    }
    return splitOf(problem, train, test);
  });
}

/** Six periods of about equal size; each but the first is tested after all before it. Equal times stay together. */
function forwardSplits(problem: Problem, times: Float64Array, rows: Int32Array, random: Random): Split[] {
  const sorted = gatherFloats(times, rows).sort();
  const second = sorted.find((time) => time > sorted[0]) ?? Infinity;
  const cuts = Array.from(
    { length: FOLD_COUNT },
    (_, fold) => sorted[Math.floor(((fold + 1) * sorted.length) / (FOLD_COUNT + 1))],
  );
  const starts = [...new Set(cuts.map((cut) => Math.max(cut, second)))];
  const { groups } = problem;
  const groupFolds = groups && stratifyGroups(problem, groups, rows, random);
  return starts.map((start, fold) => {
    const earlier = rows.filter((row) => times[row] < start);
    const period = rows.filter((row) => times[row] >= start && times[row] < (starts[fold + 1] ?? Infinity));
    if (!groups || !groupFolds) return splitOf(problem, earlier, period);
    // Subjects that are new in the period are tested, and a fifth of the others, whose earlier rows are then withheld.
    const known = new Set(gatherInts(groups, earlier));
    const test = period.filter((row) => !known.has(groups[row]) || groupFolds[row] === fold);
    const tested = new Set(gatherInts(groups, test));
    return splitOf(
      problem,
      earlier.filter((row) => !tested.has(groups[row])),
      test,
    );
  });
}

const usable = ({ train, test }: Split) => train.rows.length > 0 && test.rows.length > 0;

/** Up to five splits of `rows` that respect the problem's time order and groups. None where the rows cannot be split. */
export function splitRows(problem: Problem, rows: Int32Array, random: Random): Split[] {
  if (problem.times) return forwardSplits(problem, problem.times, rows, random).filter(usable);
  const folds = problem.groups
    ? stratifyGroups(problem, problem.groups, rows, random)
    : stratify(problem, rows, random);
  return splitsOf(problem, rows, folds, FOLD_COUNT).filter(usable);
}

/** At most `size` of a frame's rows, with the classes in proportion. */
export function sampleFrame(problem: Problem, frame: Frame, size: number, random: Random): Frame {
  if (frame.rows.length <= size) return frame;
  return { columns: frame.columns, rows: stratifiedSample(problem, frame.rows, size, random) };
}

/** Whole groups, drawn until they hold `size` rows. Null where they are too few or too large. */
function drawGroups(groups: Int32Array, size: number, random: Random): Int32Array | null {
  const sizes = countClasses(groups, groups[argMax(groups)] + 1);
  const drawn = new Uint8Array(sizes.length);
  let [rows, count] = [0, 0];
  for (const group of random.shuffle(allRows(sizes.length))) {
    if (rows >= size) break;
    drawn[group] = 1;
    rows += sizes[group];
    count += Math.sign(sizes[group]);
  }
  if (count < FEWEST_TESTED_GROUPS || rows > 1.1 * size) return null;
  return allRows(groups.length).filter((row) => drawn[groups[row]]);
}

/** A large table's one split, where its rows are in no order and no given folds. */
function loneSplit(problem: Problem, rows: Int32Array, random: Random): Split | null {
  if (problem.rows < ONE_SPLIT_FROM_ROWS || problem.folds || problem.times) return null;
  const size = Math.min(MOST_TEST_ROWS, Math.floor(problem.rows / FOLD_COUNT));
  const test = problem.groups
    ? drawGroups(problem.groups, size, random)
    : stratifiedSample(problem, rows, size, random);
  if (!test) return null;
  const folds = new Int32Array(problem.rows).fill(1);
  for (const row of test) folds[row] = 0;
  return splitsOf(problem, rows, folds, 2)[0];
}

/** Whether the plan holds out rows once, with no other folds to learn a calibration from. */
export function isLone({ scheme, splits }: Plan): boolean {
  return splits.length === 1 && (scheme === 'stratified' || scheme === 'grouped');
}

function schemeOf({ folds, times, groups }: Problem): Scheme {
  return folds ? 'given' : times ? 'forward' : groups ? 'grouped' : 'stratified';
}

const UNSPLITTABLE: Record<Scheme, string> = {
  stratified: 'The table needs at least two rows with a class.',
  grouped: 'All rows belong to one group, so none can be held out. Choose another group column, or none.',
  forward: 'No rows come after others in time, so none can be tested. Choose another time column, or none.',
  given: 'The fold column has one value, so no rows can be held out. Choose another fold column, or none.',
};

export function planFolds(problem: Problem, options: { seed: number; allRows?: boolean }): Plan {
  const random = createRandom(options.seed, 'folds');
  const scheme = schemeOf(problem);
  const rows = allRows(problem.rows);
  const lone = !options.allRows && loneSplit(problem, rows, random);
  if (lone) return { scheme, splits: [lone], testRows: lone.test.rows, sampled: true, allRows: false };

  const whole = problem.folds
    ? splitsOf(problem, rows, problem.folds, problem.folds[argMax(problem.folds)] + 1).filter(usable)
    : splitRows(problem, rows, random);
  if (whole.length === 0) throw new InputError('cannot-split', UNSPLITTABLE[scheme]);

  const countTested = (splits: Split[]) => splits.reduce((count, { test }) => count + test.rows.length, 0);
  const share = options.allRows ? 1 : Math.min(1, MOST_TEST_ROWS / countTested(whole));
  const splits = whole.map(({ train, test }) => ({
    train,
    test: sampleFrame(problem, test, Math.max(1, Math.round(share * test.rows.length)), random),
  }));
  const testRows = new Int32Array(countTested(splits));
  splits.forEach(({ test }, fold) => testRows.set(test.rows, countTested(splits.slice(0, fold))));
  return { scheme, splits, testRows: testRows.sort(), sampled: share < 1, allRows: options.allRows ?? false };
}
