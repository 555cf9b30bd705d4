import { MEMO_SLOTS, RATIOS } from '@/lib/kernels/assembly/layouts/naive-bayes';
import { gatherFloats, gatherInts } from '@/lib/table/rows';
import { isNumberColumn, type CategoryColumn, type Frame } from '@/lib/table/types';
import { pointers } from '../splitting/code-space';
import type { Training } from '../types';
import { kernel, millsRatios } from './kernel';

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

/** By column. */
export function fitEvidence({ input: { columns, rows }, labels, classCount }: Training<Frame>): Evidence[] {
  const count = rows.length;
  const bits = 33 - Math.clz32(count);
  const mostLevels = columns.reduce(
    (most, column) => Math.max(most, isNumberColumn(column) ? 0 : column.levels.length),
    0,
  );
  const { run, actual, values, table, moments, codes, starts, classes, sizes, known, counts } = kernel.open({
    actual: [Int32Array, count, 'uncleared'],
    values: [Float64Array, count, 'uncleared'],
    table: [BigInt64Array, 2 ** bits, 'uncleared'],
    moments: [Float64Array, 4 * classCount],
    codes: [Int32Array, count, 'uncleared'],
    starts: [Int32Array, mostLevels + 3],
    classes: [Int32Array, count, 'uncleared'],
    sizes: [Int32Array, count, 'uncleared'],
    known: [Int32Array, classCount],
    counts: [Int32Array, classCount],
  });
  actual.set(labels);
  const [labelsAt, valuesAt, tableAt, momentsAt, codesAt] = pointers(actual, values, table, moments, codes);
  const lists = pointers(starts, classes, sizes, known, counts);

  function fitNumbers(cells: Float64Array): Normals {
    gatherFloats(cells, rows, values);
    const precision = run.precisionOf(valuesAt, count, tableAt, bits);
    run.fitNormals(valuesAt, count, precision, labelsAt, classCount, momentsAt);
    const means: number[] = [];
    const widths: number[] = [];
    for (let at = 0; at < moments.length; at += 4) {
      means.push(moments[at]);
      widths.push(moments[at + 1]);
    }
    return { precision, means, widths };
  }

  /** Laplace's estimate, (count + 1) / (class's known cells + levels). Only the counts above zero are stored. */
  function fitLevels({ codes: cells, levels: { length: levels } }: CategoryColumn): LevelCounts {
    gatherInts(cells, rows, codes);
    run.countLevels(codesAt, count, levels, labelsAt, classCount, ...lists);
    const listed = starts[levels + 1];
    return {
      starts: starts.slice(0, levels + 2),
      classes: Array.from(classes.subarray(0, listed)),
      logCounts: logsOf(sizes, listed, 1),
      logTotals: logsOf(known, classCount, Math.max(1, levels)),
    };
  }

  return columns.map((column) => (isNumberColumn(column) ? fitNumbers(column.values) : fitLevels(column)));
}

function logsOf(counts: Int32Array, length: number, added: number): number[] {
  const logs: number[] = [];
  for (let i = 0; i < length; i++) logs.push(Math.log(counts[i] + added));
  return logs;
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

/** Each row's log prior and log-likelihood of each class. A missing cell adds nothing. */
export function weighEvidence(
  logPriors: readonly number[],
  evidence: readonly Evidence[],
  { columns, rows }: Frame,
): Float64Array {
  const classCount = logPriors.length;
  const { run, values, means, widths, logWidths, ratios, memo, scores } = kernel.open({
    values: [Float64Array, rows.length, 'uncleared'],
    means: [Float64Array, classCount],
    widths: [Float64Array, classCount],
    logWidths: [Float64Array, classCount],
    ratios: [Float64Array, RATIOS],
    memo: [Float64Array, MEMO_SLOTS * (classCount + 1), 'uncleared'],
    scores: [Float64Array, rows.length * classCount, 'uncleared'],
  });
  ratios.set(millsRatios());
  if (rows.length > 0) scores.set(logPriors);
  for (let filled = classCount; filled < scores.length; filled *= 2) scores.copyWithin(filled, 0, filled);
  const [valuesAt, ...others] = pointers(values, means, widths, logWidths, ratios, memo, scores);
  columns.forEach((column, index) => {
    if (!isNumberColumn(column)) return addCounts(column.codes, rows, evidence[index] as LevelCounts, scores);
    const normals = evidence[index] as Normals;
    gatherFloats(column.values, rows, values);
    means.set(normals.means);
    widths.set(normals.widths);
    run.addMasses(valuesAt, rows.length, normals.precision, classCount, ...others);
  });
  return scores.slice();
}
