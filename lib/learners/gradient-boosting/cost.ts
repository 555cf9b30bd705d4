import type { Shape } from '../types';

/** `aBin` is the nanoseconds that a leaf spends on one bin. */
export function roundSeconds(shape: Shape, mostLeaves: number, mostBins: number, aBin = 0.15): number {
  const { trainingRows, testRows, columns, indicators = 0, classes } = shape;
  // Among many classes each is rare, and its trees stop sooner.
  const trees = classes > 2 ? Math.min(classes, Math.sqrt(8 * classes)) : 1;
  const binsScanned = Math.min(mostLeaves, trainingRows / 20) * Math.min(mostBins, trainingRows / 3);
  // A cell costs more once the rows outgrow the processor's cache. Indicators are bundled, so they cost little.
  const aCell = 1.1 + 1.1 * Math.min(1, trainingRows / 250_000);
  const plain = columns - indicators;
  const aRow = plain * aCell + 0.12 * indicators + 10;
  return 1e-9 * trees * (trainingRows * aRow + aBin * plain * binsScanned + 2 * testRows);
}

export function binningSeconds({ trainingRows, testRows, columns, indicators = 0 }: Shape): number {
  const plain = (columns - indicators) * (50 * trainingRows + 20 * testRows);
  return 1e-9 * (plain + 10 * indicators * trainingRows + 5000 * columns);
}
