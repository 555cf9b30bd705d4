// The encoding of the learners that neither paper has: robust scaling, indicators, and class shares for many levels.
import { extentOf, quantilesOf } from '@/lib/table/select';
import { isNumberColumn, type CategoryColumn, type Column } from '@/lib/table/types';
import { MOST_SHARE_CLASSES, shareOutputs } from './level-shares';
import { knownNumbersOf, type Output } from './outputs';
import { indicatorOutputs, tally, type TrainingRows } from './papers';

/** A normal curve's interquartile range, in standard deviations. */
const NORMAL_IQR = 1.349;
const MOST_INDICATORS = 48;
const SHARES_FROM_LEVELS = 16;

/** The median and a robust standard deviation of the halved values, whose differences are all finite. */
function softOutput(values: Float64Array): Output {
  for (let i = 0; i < values.length; i++) values[i] /= 2;
  const [lower, centre, upper] = quantilesOf(values, [0.25, 0.5, 0.75]);
  const quartiles = (upper - lower) / NORMAL_IQR;
  if (quartiles > 0) return { kind: 'soft', centre, spread: quartiles };
  const { low, high } = extentOf(values);
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = (values[i] - centre) / (high - low);
    squares += deviation * deviation;
  }
  return { kind: 'soft', centre, spread: (high - low) * Math.sqrt(squares / values.length) || 1 };
}

function numberOutputs(column: Column, { rows, scratch }: TrainingRows): Output[] {
  const known = knownNumbersOf(column, rows, scratch);
  let differing = 1;
  while (differing < known.length && known[differing] === known[0]) differing++;
  const outputs = differing < known.length ? [softOutput(known)] : [];
  return known.length > 0 && known.length < rows.length ? [...outputs, { kind: 'missing' }] : outputs;
}

function levelOutputs(column: CategoryColumn, training: TrainingRows): Output[] {
  const counts = tally(column, training.rows);
  const seen = counts.filter((count) => count > 0).length;
  // One indicator tells two levels apart, and a level of one row teaches nothing about other rows.
  const useful = seen <= 2 ? seen - 1 : counts.filter((count) => count > 1).length;
  const indicators = indicatorOutputs(column, training.rows, Math.min(MOST_INDICATORS, useful));
  return seen < SHARES_FROM_LEVELS ? indicators : [...shareOutputs(column, training), ...indicators];
}

export function smoothOutputs(column: Column, training: TrainingRows): Output[] {
  if (isNumberColumn(column) || column.type === 'ordinal') return numberOutputs(column, training);
  return levelOutputs(column, training);
}

export function smoothWidth(column: Column, classCount: number): number {
  const blank = Math.sign(column.missing);
  if (isNumberColumn(column) || column.type === 'ordinal') return 1 + blank;
  const levels = column.levels.length + blank;
  if (levels < SHARES_FROM_LEVELS) return levels <= 2 ? 1 : levels;
  return (
    Math.min(MOST_INDICATORS, levels) + (classCount === 2 ? 1 : Math.min(classCount, MOST_SHARE_CLASSES))
  );
}
