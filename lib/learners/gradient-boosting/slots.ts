import { LANES, MOST_BINS } from '@/lib/kernels/assembly/layouts/boosting';
import type { BinnedColumn } from './bins';

/** Each code of a pack costs about a row's work in every leaf, and the usual leaf has this share of the rows. */
const ROWS_A_CODE = 16;

/** A column, or a bundle of neighbouring two-bin columns of which no row has two: a one-hot block costs as one. */
export interface Slot {
  readonly firstColumn: number;
  readonly bundled: boolean;
  binCount: number;
  /** In a bundle, 0 for a row that has none of the columns, else 1 + the one that it has. */
  readonly bins: Uint8Array;
}

export interface Group {
  readonly slots: readonly Slot[];
  readonly bundled: boolean;
  readonly binCount: number;
}

function joinBundle(bundle: Slot, bins: Uint8Array): boolean {
  if (!bundle.bundled || bundle.binCount === MOST_BINS) return false;
  const taken = bundle.bins;
  for (let row = 0; row < bins.length; row++) if (bins[row] * taken[row]) return false;
  const bin = bundle.binCount++;
  for (let row = 0; row < bins.length; row++) taken[row] += bins[row] * bin;
  return true;
}

/** Groups slots of one kind and of like size, since a group is scanned to the end of its longest. */
export function groupColumns(columns: readonly BinnedColumn[]): Group[] {
  const slots: Slot[] = [];
  columns.forEach(({ thresholds, bins }, firstColumn) => {
    const bundled = thresholds.length === 1;
    const latest = slots.at(-1);
    if (bundled && latest && joinBundle(latest, bins)) return;
    slots.push({
      firstColumn,
      bundled,
      binCount: thresholds.length + 1,
      bins: bundled ? bins.slice() : bins,
    });
  });

  // A lone two-bin column splits alike as either kind, so those go last, where they can fill any group.
  const isLone = (slot: Slot) => slot.binCount === 2;
  const lone = slots.filter(isLone);
  const groups: Group[] = [];
  const add = (kind: Slot[], bundled: boolean) => {
    for (let first = 0; first < kind.length; first += LANES) {
      groups.push({ slots: kind.slice(first, first + LANES), bundled, binCount: kind[first].binCount });
    }
  };
  const longestFirst = slots.filter((slot) => !isLone(slot)).sort((a, b) => b.binCount - a.binCount);
  const ordered = longestFirst.filter((slot) => !slot.bundled);
  while (ordered.length % LANES && lone.length) ordered.push(...lone.splice(-1));
  add(ordered, false);
  add([...longestFirst.filter((slot) => slot.bundled), ...lone], true);
  return groups;
}

/** Runs of groups whose bins, taken together, have few enough combinations to be worth summing as one. */
export function packGroups(groups: readonly Group[], rows: number): Group[][] {
  const mostCodes = Math.min(MOST_BINS, Math.max(16, rows / ROWS_A_CODE));
  const packs: Group[][] = [];
  let codes = Infinity;
  for (const group of groups) {
    codes *= group.binCount;
    if (codes > mostCodes) {
      packs.push([]);
      codes = group.binCount;
    }
    packs[packs.length - 1].push(group);
  }
  return packs;
}
