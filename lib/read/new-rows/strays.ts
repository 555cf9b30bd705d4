import type { Strays } from './types';

export const NO_STRAYS: Strays = { rows: new Set(), texts: [] };

/** `strayIn` is asked about each row in order, and gives the text of a cell that was not understood. */
export function straysOf(rowCount: number, strayIn: (row: number) => string | undefined): Strays {
  const rows = new Set<number>();
  const counts = new Map<string, number>();
  for (let row = 0; row < rowCount; row++) {
    const text = strayIn(row);
    if (text === undefined) continue;
    rows.add(row);
    counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return { rows, texts: [...counts].sort((a, b) => b[1] - a[1]).map(([text]) => text) };
}
