// Each predictor's distribution by class, for charts.
import { sum } from '@/lib/core/statistics';
import { formatBounds } from '@/lib/core/wording';
import { isText, lengthsOf } from '@/lib/features/text/size';
import type { ColumnProfile } from '@/lib/roles/types';
import { countCodes } from '@/lib/roles/values';
import { isNumberColumn, type CategoryColumn, type NumberColumn, type Problem } from '@/lib/table/types';

const MOST_BINS = 12;
const ROWS_FOR_SCALE = 1000;
const MILLISECONDS_A_DAY = 86_400_000;

type Bins = ColumnProfile['bins'];

/** Rows by bin and class, from `counts` in that order. Blanks come first. */
function byBin(counts: Int32Array, classCount: number): number[][] {
  return Array.from({ length: counts.length / classCount }, (_, bin) =>
    Array.from(counts.subarray(bin * classCount, (bin + 1) * classCount)),
  );
}

function countLevels(
  codes: Int32Array,
  binOfLevel: Int32Array,
  binCount: number,
  { labels, classes }: Problem,
) {
  const counts = new Int32Array((binCount + 1) * classes.length);
  for (let row = 0; row < codes.length; row++)
    counts[(codes[row] < 0 ? 0 : binOfLevel[codes[row]] + 1) * classes.length + labels[row]]++;
  return byBin(counts, classes.length);
}

function countRanges(values: Float64Array, edges: number[], binCount: number, { labels, classes }: Problem) {
  const counts = new Int32Array((binCount + 1) * classes.length);
  const bounds = Float64Array.of(-Infinity, ...edges, Infinity);
  const last = edges.length;
  // Edges are mostly evenly spaced, so a value's bin is guessed and then put right.
  const perUnit = (last - 1) / (bounds[last] - bounds[1]);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const guess = (value - bounds[1]) * perUnit + 1;
    let bin = guess >= last ? last : guess > 0 ? guess | 0 : 0;
    while (value < bounds[bin]) bin--;
    while (value >= bounds[bin + 1]) bin++;
    counts[(Number.isNaN(value) ? 0 : bin + 1) * classes.length + labels[row]]++;
  }
  return byBin(counts, classes.length);
}

/** Ordinal levels in their order; others by size, with the rarest pooled. */
function levelBins({ codes, levels, type }: CategoryColumn, problem: Problem): [number[], Bins] {
  const sizes = countCodes({ codes, count: levels.length });
  const present = [...levels.keys()].filter((level) => sizes[level] > 0);
  const ordered = type === 'ordinal';
  const most = ordered ? 3 * MOST_BINS : MOST_BINS;
  if (!ordered) present.sort((a, b) => sizes[b] - sizes[a]);
  const shown = present.length > most ? present.slice(0, most - 1) : present;
  const names = shown.map((level) => levels[level]);
  if (shown.length < present.length) names.push(`${present.length - shown.length} others`);
  const binOfLevel = new Int32Array(levels.length).fill(shown.length);
  shown.forEach((level, bin) => (binOfLevel[level] = bin));
  const [missing, ...rows] = countLevels(codes, binOfLevel, names.length, problem);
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

/** Evenly spaced among the cells that are not blank. */
function spacedValues({ values, missing }: NumberColumn): Float64Array {
  const known = values.length - missing;
  const spaced = new Float64Array(Math.min(known, ROWS_FOR_SCALE));
  for (let i = 0, row = -1, place = -1; i < spaced.length; i++) {
    const wanted = Math.floor((i * known) / spaced.length);
    if (missing === 0) row = wanted;
    else while (place < wanted) if (!Number.isNaN(values[++row])) place++;
    spaced[i] = values[row];
  }
  return spaced;
}

/** The lower bounds of every bin but the first, and the bins' names. */
function rangesOf(column: NumberColumn): { edges: number[]; names: string[] } {
  const few = fewValues(column.values);
  if (few) return { edges: few.slice(1), names: formatValues(column, few) };
  const sorted = spacedValues(column).sort();
  const round = roundEdges(sorted, sorted.every(Number.isInteger) ? 1 : Number.MIN_VALUE);
  const edges = round.length > 0 ? round : [sorted[sorted.length - 1]];
  const bounds = formatValues(column, edges);
  const inner = bounds.slice(1).map((bound, i) => `${bounds[i]} to ${bound}`);
  return { edges, names: [`under ${bounds[0]}`, ...inner, `${bounds.at(-1)} and up`] };
}

function rangeBins(column: NumberColumn, problem: Problem): [number[], Bins] {
  const { edges, names } = rangesOf(column);
  const [missing, ...rows] = countRanges(column.values, edges, names.length, problem);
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
