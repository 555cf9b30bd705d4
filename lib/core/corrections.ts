export const CORRECTIONS = ['none', 'holm', 'fdr'] as const;
export type Correction = (typeof CORRECTIONS)[number];

/**
 * P-values adjusted for being tested together. Holm (1979) bounds the chance of any false finding;
 * Benjamini and Hochberg (1995) bound the expected share of findings that are false.
 */
export function adjustPValues(values: readonly number[], correction: Correction): number[] {
  const count = values.length;
  const adjusted = [...values];
  const ascending = [...values.keys()].sort((a, b) => values[a] - values[b]);
  if (correction === 'holm') {
    let floor = 0;
    ascending.forEach((index, rank) => {
      floor = Math.max(floor, Math.min(1, values[index] * (count - rank)));
      adjusted[index] = floor;
    });
  } else if (correction === 'fdr') {
    let ceiling = 1;
    ascending.toReversed().forEach((index, larger) => {
      ceiling = Math.min(ceiling, (values[index] * count) / (count - larger));
      adjusted[index] = ceiling;
    });
  }
  return adjusted;
}
