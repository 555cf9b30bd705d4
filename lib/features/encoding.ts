// Uddin and Lu's encoding: ranks for ordinal columns, target encoding for nominal ones, then scaling.
import { once } from '@/lib/core/memo';
import { mean, quantile } from '@/lib/core/statistics';
import { isNumberColumn, type CategoryColumn, type Column, type Frame, type Matrix } from '@/lib/table/types';

export type Scaling = 'min-max' | 'standard';

export interface Encoder {
  /** One for each encoded column. */
  readonly names: readonly string[];
  /** The frame's columns must match the training frame's in order, type and levels. */
  encode(frame: Frame): Matrix;
}

/** Levels with fewer training rows share one pooled value. */
const RARE_BELOW = 5;
const MOST_INDICATORS = 32;
/** A value further outside the training range tells a model nothing more, and could overflow its arithmetic. */
const FARTHEST = 1e9;

/** One encoded column: `fill` writes its values for some rows of its source column. */
interface Output {
  name: string;
  fill(column: Column, rows: Int32Array, into: Float64Array): void;
}

/** Maps values to [0, 1] by their range. Halving first keeps the widest ranges finite. */
function scaleOf(low: number, high: number): (value: number) => number {
  const halfSpan = high > low ? high / 2 - low / 2 || Number.MIN_VALUE : 0.5;
  return (value) => Math.max(-FARTHEST, Math.min(FARTHEST, (value / 2 - low / 2) / halfSpan));
}

/** Numbers, or an ordinal column's ranks, with NaN for missing cells and unseen levels. */
function numbersOf(column: Column, rows: Int32Array, into: Float64Array): Float64Array {
  if (isNumberColumn(column)) for (let i = 0; i < rows.length; i++) into[i] = column.values[rows[i]];
  else {
    for (let i = 0; i < rows.length; i++) {
      const code = column.codes[rows[i]];
      into[i] = code >= 0 && code < column.levels.length ? code : NaN;
    }
  }
  return into;
}

function numberOutputs(source: Column, rows: Int32Array, scaling: Scaling, scratch: Float64Array): Output[] {
  const values = numbersOf(source, rows, scratch);
  let [low, high, known] = [Infinity, -Infinity, 0];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
    if (!Number.isNaN(values[i])) known++;
  }
  const scale = known > 0 ? scaleOf(low, high) : scaleOf(0, 0);
  const median = once(() => {
    const sorted = numbersOf(source, rows, new Float64Array(rows.length)).sort();
    return known > 0 ? quantile(sorted.subarray(0, known).map(scale), 0.5) : 0;
  });
  const value: Output = {
    name: source.name,
    fill(column, rows, into) {
      numbersOf(column, rows, into);
      for (let i = 0; i < into.length; i++) into[i] = Number.isNaN(into[i]) ? median() : scale(into[i]);
    },
  };
  if (scaling === 'min-max' || known === rows.length) return [value];
  const indicator: Output = {
    name: `${source.name} is missing`,
    fill(column, rows, into) {
      numbersOf(column, rows, into);
      for (let i = 0; i < into.length; i++) into[i] = Number.isNaN(into[i]) ? 1 : 0;
    },
  };
  return [value, indicator];
}

/** Rows for each level. Index `code + 1` leaves room for missing cells at the start and an unseen level at the end. */
function tally(column: CategoryColumn, rows: Int32Array, weights?: Int32Array): Float64Array {
  const counts = new Float64Array(column.levels.length + 2);
  for (let i = 0; i < rows.length; i++) counts[column.codes[rows[i]] + 1] += weights ? weights[i] : 1;
  return counts;
}

function targetOutput(source: CategoryColumn, rows: Int32Array, labels: Int32Array): Output {
  const counts = tally(source, rows);
  const hits = tally(source, rows, labels);
  let [rareRows, rareHits] = [0, 0];
  counts.forEach((count, level) => {
    if (count >= RARE_BELOW) return;
    rareRows += count;
    rareHits += hits[level];
  });
  const pooled = rareRows > 0 ? rareHits / rareRows : mean(labels);
  const shares = counts.map((count, level) => (count < RARE_BELOW ? pooled : hits[level] / count));
  const seen = shares.filter((_, level) => counts[level] > 0).sort();
  const scaled = shares.map(scaleOf(seen[0], seen[seen.length - 1]));
  return {
    name: source.name,
    fill(column, rows, into) {
      const { codes } = column as CategoryColumn;
      for (let i = 0; i < rows.length; i++) into[i] = scaled[codes[rows[i]] + 1];
    },
  };
}

function indicatorOutputs(source: CategoryColumn, rows: Int32Array): Output[] {
  const counts = tally(source, rows);
  return [...source.levels.keys(), -1]
    .filter((code) => counts[code + 1] > 0)
    .sort((a, b) => counts[b + 1] - counts[a + 1])
    .slice(0, MOST_INDICATORS)
    .map((code) => {
      const low = counts[code + 1] === rows.length ? 1 : 0;
      return {
        name: code < 0 ? `${source.name} is missing` : `${source.name} = ${source.levels[code]}`,
        fill(column, rows, into) {
          const { codes } = column as CategoryColumn;
          for (let i = 0; i < rows.length; i++) into[i] = (codes[rows[i]] === code ? 1 : 0) - low;
        },
      };
    });
}

function standardised(output: Output, source: Column, rows: Int32Array, scratch: Float64Array): Output {
  output.fill(source, rows, scratch);
  const centre = mean(scratch);
  let squares = 0;
  for (let i = 0; i < scratch.length; i++) squares += (scratch[i] - centre) ** 2;
  const deviation = squares > 1e-20 ? Math.sqrt(squares / scratch.length) : 1;
  return {
    name: output.name,
    fill(column, rows, into) {
      output.fill(column, rows, into);
      for (let i = 0; i < into.length; i++) into[i] = (into[i] - centre) / deviation;
    },
  };
}

/** Learns every statistic from `training` alone. `labels` has the class of each of its rows, in their order. */
export function fitEncoder(
  training: Frame,
  labels: Int32Array,
  classCount: number,
  scaling: Scaling = 'min-max',
): Encoder {
  const { rows } = training;
  const scratch = new Float64Array(rows.length);
  const outputsOf = (column: Column): Output[] => {
    if (isNumberColumn(column) || column.type === 'ordinal')
      return numberOutputs(column, rows, scaling, scratch);
    return classCount === 2 ? [targetOutput(column, rows, labels)] : indicatorOutputs(column, rows);
  };
  const outputs = training.columns.flatMap((column, source) =>
    outputsOf(column).map((output) => ({
      source,
      output: scaling === 'standard' ? standardised(output, column, rows, scratch) : output,
    })),
  );
  return {
    names: outputs.map(({ output }) => output.name),
    encode(frame) {
      const { length } = frame.rows;
      const cells = new Float64Array(length * outputs.length);
      const columns = outputs.map(({ source, output }, j) => {
        const values = cells.subarray(j * length, (j + 1) * length);
        output.fill(frame.columns[source], frame.rows, values);
        return values;
      });
      return { rows: length, columns };
    },
  };
}

/** The most columns that min-max encoding can give. */
export function encodedWidth(columns: readonly Column[], classCount: number): number {
  let width = 0;
  for (const column of columns) {
    const single = classCount === 2 || isNumberColumn(column) || column.type === 'ordinal';
    width += single ? 1 : Math.min(MOST_INDICATORS, column.levels.length + Math.sign(column.missing));
  }
  return width;
}
