import type { Entry } from './entries';

export const DEFAULT_VIEW = {
  q: '',
  size: '',
  classes: '',
  missing: '',
  source: '',
  winner: '',
  /** Ranges of meta-features, as `measure:from:to` joined by commas. Either end may be empty. */
  where: '',
  /** A column, after a minus sign when descending. */
  sort: 'title',
  /** The algorithm whose relative performance colours the map. Empty colours it by winner. */
  colour: '',
  /** `all` unfolds the list. */
  show: '',
};
export type CorpusView = typeof DEFAULT_VIEW;

export const NO_FILTERS = { q: '', size: '', classes: '', missing: '', source: '', winner: '', where: '' };

export interface Range {
  measure: string;
  from: string;
  to: string;
}

interface Band {
  value: string;
  label: string;
  holds(value: number): boolean;
}

export const BAND_FILTERS: {
  key: 'size' | 'classes' | 'missing';
  label: string;
  measure: string;
  bands: Band[];
}[] = [
  {
    key: 'size',
    label: 'Size',
    measure: 'instances',
    bands: [
      { value: 'tiny', label: 'Under 300 rows', holds: (rows) => rows < 300 },
      { value: 'small', label: '300 to 999 rows', holds: (rows) => rows >= 300 && rows < 1000 },
      { value: 'medium', label: '1,000 to 9,999 rows', holds: (rows) => rows >= 1000 && rows < 10_000 },
      { value: 'large', label: '10,000 rows or more', holds: (rows) => rows >= 10_000 },
    ],
  },
  {
    key: 'classes',
    label: 'Classes',
    measure: 'classes',
    bands: [
      { value: 'two', label: 'Two', holds: (classes) => classes === 2 },
      { value: 'few', label: 'Three or four', holds: (classes) => classes === 3 || classes === 4 },
      { value: 'many', label: 'Five or more', holds: (classes) => classes >= 5 },
    ],
  },
  {
    key: 'missing',
    label: 'Missing cells',
    measure: 'missingPct',
    bands: [
      { value: 'none', label: 'None', holds: (share) => share === 0 },
      { value: 'some', label: 'Some', holds: (share) => share > 0 },
      { value: 'many', label: 'Over 5%', holds: (share) => share > 5 },
    ],
  },
];

export const TAG_NAMES = new Map([
  ['uci-classic', 'Classic UCI datasets'],
  ['synthetic', 'Synthetic datasets'],
]);

/** Dozens of R packages give a dataset or two each, so they count as one source. Search finds each by name. */
export function sourceOf({ origin, ownDataset }: Entry): string {
  if (ownDataset) return 'Yours';
  return origin?.startsWith('R package') ? 'R packages' : (origin ?? 'Other repositories');
}

export function parseRanges(where: string, measures: readonly string[]): Range[] {
  const ranges = new Map<string, Range>();
  for (const [measure, from = '', to = ''] of where.split(',').map((part) => part.split(':'))) {
    if (measures.includes(measure)) ranges.set(measure, { measure, from, to });
  }
  return [...ranges.values()];
}

export function writeRanges(ranges: readonly Range[]): string {
  return ranges.map(({ measure, from, to }) => `${measure}:${from}:${to}`).join(',');
}

export function valueOf(entry: Entry, measures: readonly string[], measure: string): number | null {
  return entry.values[measures.indexOf(measure)];
}

function inRange(value: number | null, range: Range): boolean {
  const [from, to] = [range.from, range.to].map(Number.parseFloat);
  if (value === null) return Number.isNaN(from) && Number.isNaN(to);
  return !(value < from) && !(value > to);
}

const folded = (text: string) =>
  text
    .normalize('NFD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase();

export function filterEntries(
  entries: readonly Entry[],
  measures: readonly string[],
  view: CorpusView,
): Entry[] {
  const words = folded(view.q).split(/\s+/);
  const ranges = parseRanges(view.where, measures);
  return entries.filter((entry) => {
    const text = folded([entry.title, entry.id, entry.family, entry.target, entry.origin].join(' '));
    return (
      words.every((word) => text.includes(word)) &&
      BAND_FILTERS.every(
        ({ key, measure, bands }) =>
          bands.find(({ value }) => value === view[key])?.holds(valueOf(entry, measures, measure) ?? NaN) ??
          true,
      ) &&
      (!view.source || sourceOf(entry) === view.source || entry.tags.includes(view.source)) &&
      (!view.winner || entry.winners.includes(view.winner)) &&
      ranges.every((range) => inRange(valueOf(entry, measures, range.measure), range))
    );
  });
}
