import { createScratch } from '@/lib/table/scratch';
import { isNumberColumn, type CategoryColumn, type Column, type Frame } from '@/lib/table/types';
import { rankTraining } from '../splitting/training-ranks';
import type { Training } from '../types';
import { logNormalMass } from './normal-mass';

interface Normals {
  /** Values are rounded to whole steps of this. */
  readonly precision: number;
  /** By class: the mean in steps, and one step in standard deviations. */
  readonly means: readonly number[];
  readonly widths: readonly number[];
}

interface LevelCounts {
  /** The classes that occur with level `i` are listed from `starts[i]` to `starts[i + 1]`. */
  readonly starts: Int32Array;
  readonly classes: readonly number[];
  readonly logCounts: readonly number[];
  /** By class. */
  readonly logTotals: readonly number[];
}

/** What one column says of each class. */
export type Evidence = Normals | LevelCounts;

const DEFAULT_PRECISION = 0.01;
/** In steps of the precision: three standard deviations to each side fit in one step. */
const LEAST_DEVIATION = 1 / 6;
/** Keeps squares finite. */
const MOST_STEPS = 1e140;
const MEMO_SLOTS = 1024;

const [seenSpace, classSpace] = [createScratch(), createScratch()];

/** The mean gap between the distinct training values. */
function precisionOf(values: Float64Array, trainingRows: Int32Array): number {
  const { ranks, rows, distinct } = rankTraining(values, trainingRows);
  const seen = seenSpace(distinct.length + 1).fill(0, 0, distinct.length + 1);
  for (let i = 0; i < rows.length; i++) seen[ranks[rows[i]] + 1] = 1;
  let gaps = -1;
  for (let rank = 1; rank <= distinct.length; rank++) gaps += seen[rank];
  if (gaps < 1) return DEFAULT_PRECISION;
  const range = distinct[seen.lastIndexOf(1, distinct.length) - 1] - distinct[seen.indexOf(1, 1) - 1];
  return Math.max(Number.MIN_VALUE, Math.min(range, Number.MAX_VALUE) / gaps);
}

/** A value in whole steps of the precision. Halves round to even. */
function stepsOf(value: number, precision: number): number {
  const steps = value / precision;
  if (Math.abs(steps) > MOST_STEPS) return Math.sign(steps) * MOST_STEPS;
  const rounded = Math.floor(steps + 0.5);
  return rounded - steps === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

function fitNumbers(values: Float64Array, { input: { rows }, labels, classCount }: Training<Frame>): Normals {
  const precision = precisionOf(values, rows);
  // Sums are taken from each class's first value, so that a large offset costs no digits.
  const moments = new Array<number>(4 * classCount).fill(0);
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (Number.isNaN(value)) continue;
    const steps = stepsOf(value, precision);
    const at = 4 * labels[i];
    if (moments[at]++ === 0) moments[at + 1] = steps;
    const offset = steps - moments[at + 1];
    moments[at + 2] += offset;
    moments[at + 3] += offset * offset;
  }
  const means: number[] = [];
  const widths: number[] = [];
  for (let at = 0; at < moments.length; at += 4) {
    const count = Math.max(1, moments[at]);
    const offset = moments[at + 2] / count;
    means.push(moments[at + 1] + offset);
    widths.push(
      1 / Math.max(LEAST_DEVIATION, Math.sqrt(Math.abs(moments[at + 3] / count - offset * offset))),
    );
  }
  return { precision, means, widths };
}

const memoKeys = new Float64Array(MEMO_SLOTS);
let memo = new Float64Array(0);

/** Rounding leaves few distinct values, so their masses are remembered in a small direct-mapped table. */
function addMasses(values: Float64Array, rows: Int32Array, normals: Normals, scores: Float64Array): void {
  const { precision, means, widths } = normals;
  const logWidths = widths.map(Math.log);
  const classCount = means.length;
  if (memo.length < MEMO_SLOTS * classCount) memo = new Float64Array(MEMO_SLOTS * classCount);
  const masses = memo;
  const slots = Math.min(MEMO_SLOTS, 2 ** (33 - Math.clz32(rows.length)));
  memoKeys.fill(NaN, 0, slots);
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (Number.isNaN(value)) continue;
    const steps = stepsOf(value, precision);
    const slot = steps & (slots - 1);
    const at = slot * classCount;
    if (memoKeys[slot] !== steps) {
      memoKeys[slot] = steps;
      for (let label = 0; label < classCount; label++) {
        const z = Math.abs(steps - means[label]) * widths[label];
        masses[at + label] = logNormalMass(z, widths[label], logWidths[label]);
      }
    }
    for (let label = 0; label < classCount; label++) scores[i * classCount + label] += masses[at + label];
  }
}

/** Laplace's estimate, (count + 1) / (class's known cells + levels). Only the counts above zero are stored. */
function fitLevels(
  { codes, levels }: CategoryColumn,
  { input: { rows }, labels, classCount }: Training<Frame>,
): LevelCounts {
  const starts = new Int32Array(levels.length + 3);
  const known = new Int32Array(classCount);
  for (let i = 0; i < rows.length; i++) {
    if (codes[rows[i]] < 0) continue;
    starts[codes[rows[i]] + 2]++;
    known[labels[i]]++;
  }
  for (let level = 2; level < starts.length; level++) starts[level] += starts[level - 1];
  const classes = classSpace(starts[starts.length - 1]);
  for (let i = 0; i < rows.length; i++)
    if (codes[rows[i]] >= 0) classes[starts[codes[rows[i]] + 1]++] = labels[i];

  // Each level's run of labels becomes a run of its classes with their log counts. The last level is the unseen one.
  const counts = new Int32Array(classCount);
  const levelClasses: number[] = [];
  const logCounts: number[] = [];
  for (let level = 0, start = 0; level <= levels.length; level++) {
    const first = levelClasses.length;
    for (; start < starts[level + 1]; start++)
      if (counts[classes[start]]++ === 0) levelClasses.push(classes[start]);
    for (let at = first; at < levelClasses.length; at++) {
      logCounts.push(Math.log(counts[levelClasses[at]] + 1));
      counts[levelClasses[at]] = 0;
    }
    starts[level + 1] = levelClasses.length;
  }
  const logTotals = Array.from(known, (count) => Math.log(count + Math.max(1, levels.length)));
  return { starts: starts.subarray(0, levels.length + 2), classes: levelClasses, logCounts, logTotals };
}

function addCounts(codes: Int32Array, rows: Int32Array, counts: LevelCounts, scores: Float64Array): void {
  const { starts, classes, logCounts, logTotals } = counts;
  for (let i = 0; i < rows.length; i++) {
    const code = codes[rows[i]];
    if (code < 0) continue;
    const row = i * logTotals.length;
    for (let label = 0; label < logTotals.length; label++) scores[row + label] -= logTotals[label];
    for (let at = starts[code]; at < starts[code + 1]; at++) scores[row + classes[at]] += logCounts[at];
  }
}

/** Adds one column's log-likelihood of each class to each row's scores. A missing cell adds nothing. */
export function addEvidence(
  evidence: Evidence,
  column: Column,
  rows: Int32Array,
  scores: Float64Array,
): void {
  if (isNumberColumn(column)) addMasses(column.values, rows, evidence as Normals, scores);
  else addCounts(column.codes, rows, evidence as LevelCounts, scores);
}

export function fitEvidence(column: Column, training: Training<Frame>): Evidence {
  return isNumberColumn(column) ? fitNumbers(column.values, training) : fitLevels(column, training);
}
