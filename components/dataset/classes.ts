// The order and the names under which classes are shown.
import type { AnalysisOptions } from '@/lib/analysis/options';
import type { ColumnSummary } from '@/lib/roles/types';

interface Target {
  dataset: { target: string | null; columns: readonly Pick<ColumnSummary, 'name' | 'type'>[] };
  options: AnalysisOptions;
}

const collator = new Intl.Collator('en', { numeric: true });
const numberIn = (label: string) => Number(label.replace(',', '.'));

/** `items` come in the engine's order, which means something only for an ordered or a cut target. */
export function classesInOrder<Item extends { label: string }>(
  { dataset, options }: Target,
  items: readonly Item[],
): Item[] {
  const type = dataset.columns.find(({ name }) => name === dataset.target)?.type;
  if (type === 'ordinal' || options.targetBins !== undefined) return [...items];
  return items.every(({ label }) => Number.isFinite(numberIn(label)))
    ? items.toSorted((a, b) => numberIn(a.label) - numberIn(b.label))
    : items.toSorted((a, b) => collator.compare(a.label, b.label));
}

/** They stay in their order. */
export function largestOf<Item extends { rows: number }>(items: readonly Item[], count: number): Item[] {
  const largest = new Set(items.toSorted((a, b) => b.rows - a.rows).slice(0, count));
  return items.filter((item) => largest.has(item));
}

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const MOST_LINES = 2;

/**
 * Heads for up to 52 columns that share `room` letters. A name that is cut can look like another, so where one does
 * not fit, all get a letter, which the caller explains.
 */
export function withKeys<Item extends { label: string }>(items: readonly Item[], room: number) {
  const width = Math.max(2, room / items.length);
  const fit = items.every(
    ({ label }) =>
      label.length <= MOST_LINES * width && label.split(' ').every((word) => word.length <= width),
  );
  return items.map((item, index) => ({ ...item, key: fit ? item.label : LETTERS[index] }));
}
