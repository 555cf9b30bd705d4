// The encoding of the learners that neither paper has: robust scaling, indicators, and class shares for many levels.
import { quantile } from '@/lib/core/statistics';
import { isNumberColumn, type CategoryColumn, type Column } from '@/lib/table/types';
import { MOST_SHARE_CLASSES, shareOutputs } from './level-shares';
import { numbersOf, type Output } from './outputs';
import { indicatorOutputs, tally, type TrainingRows } from './papers';

/** A normal curve's interquartile range, in standard deviations. */
const NORMAL_IQR = 1.349;
const MOST_INDICATORS = 48;
const SHARES_FROM_LEVELS = 16;

/** The median and a robust standard deviation of the halved values, whose differences are all finite. */
function softOutput(sorted: Float64Array): Output {
  for (let i = 0; i < sorted.length; i++) sorted[i] /= 2;
  const centre = quantile(sorted, 0.5);
  const quartiles = (quantile(sorted, 0.75) - quantile(sorted, 0.25)) / NORMAL_IQR;
  if (quartiles > 0) return { kind: 'soft', centre, spread: quartiles };
  const range = sorted[sorted.length - 1] - sorted[0];
  let squares = 0;
  for (let i = 0; i < sorted.length; i++) squares += ((sorted[i] - centre) / range) ** 2;
  return { kind: 'soft', centre, spread: range * Math.sqrt(squares / sorted.length) || 1 };
}

function numberOutputs(column: Column, { rows, scratch }: TrainingRows): Output[] {
  const sorted = numbersOf(column, rows, scratch).sort();
  let known = rows.length;
  while (known > 0 && Number.isNaN(sorted[known - 1])) known--;
  const outputs = sorted[0] < sorted[known - 1] ? [softOutput(sorted.subarray(0, known))] : [];
  return known > 0 && known < rows.length ? [...outputs, { kind: 'missing' }] : outputs;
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
