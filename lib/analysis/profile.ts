// Each predictor's distribution by class, for charts.
import { sum } from '@/lib/core/statistics';
import { formatBounds } from '@/lib/core/wording';
import { isText, lengthsOf } from '@/lib/features/text/size';
import type { ColumnProfile } from '@/lib/roles/types';
import { isNumberColumn, type CategoryColumn, type NumberColumn, type Problem } from '@/lib/table/types';

const MOST_BINS = 12;
const ROWS_FOR_SCALE = 1000;
const MILLISECONDS_A_DAY = 86_400_000;

type Bins = ColumnProfile['bins'];

/** Rows by bin and class. `binOf` gives -1 for a blank, and blanks come first in the answer. */
function tally({ labels, classes }: Problem, binCount: number, binOf: (row: number) => number): number[][] {
  const counts = new Int32Array((binCount + 1) * classes.length);
  for (let row = 0; row < labels.length; row++) counts[(binOf(row) + 1) * classes.length + labels[row]]++;
  return Array.from({ length: binCount + 1 }, (_, bin) =>
    Array.from(counts.subarray(bin * classes.length, (bin + 1) * classes.length)),
  );
}

/** Ordinal levels in their order; others by size, with the rarest pooled. */
function levelBins({ codes, levels, type }: CategoryColumn, problem: Problem): [number[], Bins] {
  const sizes = new Int32Array(levels.length);
  for (const code of codes) if (code >= 0) sizes[code]++;
  const present = [...levels.keys()].filter((level) => sizes[level] > 0);
  const ordered = type === 'ordinal';
  const most = ordered ? 3 * MOST_BINS : MOST_BINS;
  if (!ordered) present.sort((a, b) => sizes[b] - sizes[a]);
  const shown = present.length > most ? present.slice(0, most - 1) : present;
  const names = shown.map((level) => levels[level]);
  if (shown.length < present.length) names.push(`${present.length - shown.length} others`);
  const binOfLevel = new Int32Array(levels.length).fill(shown.length);
  shown.forEach((level, bin) => (binOfLevel[level] = bin));
  const [missing, ...rows] = tally(problem, names.length, (row) =>
    codes[row] < 0 ? -1 : binOfLevel[codes[row]],
  );
  return [missing, names.map((label, bin) => ({ label, rows: rows[bin] }))];
}

/** The inner edges of ranges of one round width that cover all but the outliers. */
function roundEdges(sorted: Float64Array, smallestWidth: number): number[] {
  const tail = Math.floor(0.01 * sorted.length);
  const trimmed = sorted[tail] < sorted[sorted.length - 1 - tail] ? tail : 0;
  const [low, high] = [sorted[trimmed], sorted[sorted.length - 1 - trimmed]];
  const rough = Math.max(smallestWidth, high / (MOST_BINS - 1) - low / (MOST_BINS - 1));
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10);
  const first = Math.floor(low / width) + 1;
  const edges = Array.from({ length: MOST_BINS }, (_, i) => Number(((first + i) * width).toPrecision(15)));
  return [...new Set(edges)].filter((edge) => edge > low && edge <= high);
}

export function formatValues({ type }: NumberColumn, values: number[]): string[] {
  if (type !== 'date') return formatBounds(values);
  const moments = values.map(
    (days) => new Date(Math.round(days * MILLISECONDS_A_DAY)).toJSON() ?? String(days),
  );
  const length = values.every(Number.isInteger) ? 10 : 16;
  return moments.map((moment) => moment.slice(0, length).replace('T', ' '));
}

function fewValues(values: Float64Array): number[] | null {
  const seen = new Set<number>();
  for (let row = 0; row < values.length && seen.size <= MOST_BINS; row++) {
    if (!Number.isNaN(values[row])) seen.add(values[row]);
  }
  return seen.size <= MOST_BINS ? [...seen].sort((a, b) => a - b) : null;
}

/** The lower bounds of every bin but the first, and the bins' names. */
function rangesOf(column: NumberColumn): { edges: number[]; names: string[] } {
  const few = fewValues(column.values);
  if (few) return { edges: few.slice(1), names: formatValues(column, few) };
  const known = column.missing > 0 ? column.values.filter((value) => !Number.isNaN(value)) : column.values;
  const size = Math.min(known.length, ROWS_FOR_SCALE);
  const sorted = Float64Array.from(
    { length: size },
    (_, i) => known[Math.floor((i * known.length) / size)],
  ).sort();
  const round = roundEdges(sorted, sorted.every(Number.isInteger) ? 1 : Number.MIN_VALUE);
  const edges = round.length > 0 ? round : [sorted[size - 1]];
  const bounds = formatValues(column, edges);
  const inner = bounds.slice(1).map((bound, i) => `${bounds[i]} to ${bound}`);
  return { edges, names: [`under ${bounds[0]}`, ...inner, `${bounds.at(-1)} and up`] };
}

function rangeBins(column: NumberColumn, problem: Problem): [number[], Bins] {
  const { values } = column;
  const { edges, names } = rangesOf(column);
  const bounds = Float64Array.from(edges);
  const [missing, ...rows] = tally(problem, names.length, (row) => {
    let bin = Number.isNaN(values[row]) ? -1 : 0;
    for (let edge = 0; edge < bounds.length; edge++) bin += Number(values[row] >= bounds[edge]);
    return bin;
  });
  const bins = names.map((label, bin) => ({ label, rows: rows[bin] }));
  return [missing, bins.filter(({ rows }, bin) => bin > 0 || sum(rows) > 0)];
}

function lengthBins(column: CategoryColumn, problem: Problem): [number[], Bins] {
  const [missing, bins] = rangeBins(lengthsOf(column), problem);
  return [
    missing,
    bins.map(({ label, rows }) => ({ label: label.replace(/( and up)?$/, ' characters$1'), rows })),
  ];
}

/** A range holds its lower bound and not its upper one. */
export function profileColumns(problem: Problem): ColumnProfile[] {
  return problem.predictors.map((column) => {
    const [missingByClass, bins] = isNumberColumn(column)
      ? rangeBins(column, problem)
      : (isText(column) ? lengthBins : levelBins)(column, problem);
    return { name: column.name, type: column.type, bins, missingByClass };
  });
}
