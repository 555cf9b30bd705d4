// From a target column to classes.
import { InputError } from '@/lib/core/errors';
import { rankColumn } from '@/lib/table/ranks';
import {
  isNumberColumn,
  type CategoryColumn,
  type Column,
  type NumberColumn,
  type Table,
} from '@/lib/table/types';
import { distinctCount, knownCount, wholeRange } from './values';
import { countOf, formatBounds, quote } from '@/lib/core/wording';

export const MOST_CLASSES = 500;
const FEW_NUMBERS = 20;
const MOST_CLASS_CODES = 100;

/** Whether a column's numbers are amounts, as opposed to codes for classes. */
export function isContinuous(column: Column, asIs = false): boolean {
  if (!isNumberColumn(column)) return false;
  const distinct = distinctCount(column);
  const rowsEach = knownCount(column) / distinct;
  if (distinct <= FEW_NUMBERS) return distinct > 5 && rowsEach < 1.5;
  const range = wholeRange(column);
  if (!range || distinct > MOST_CLASSES || rowsEach < 2) return true;
  if (asIs) return false;
  // Codes are counted from 0 or 1 and leave few gaps; ages, years and prices are not.
  const countedOff = range.low >= 0 && range.low <= 1 && distinct >= 0.8 * range.high;
  return !(countedOff && distinct <= MOST_CLASS_CODES && rowsEach >= 5);
}

/** `least` holds the least value of each level, where they were cut from numbers. */
type Labels = CategoryColumn & { least?: number[] };

/** Classes of about equal size, named by their ranges. Equal values stay together, so there may be fewer. */
function cutIntoClasses(column: NumberColumn, wanted: number): Labels {
  const { order, ranks, distinct } = rankColumn(column.values);
  const starts = [0];
  let rowsBefore = 0;
  for (let i = 1, lastChange = 0; i <= order.length && starts.length < wanted; i++) {
    if (i < order.length && ranks[order[i]] === ranks[order[i - 1]]) continue;
    const ideal = rowsBefore + (order.length - rowsBefore) / (wanted - starts.length + 1);
    if (i >= ideal) {
      const earlierIsCloser =
        lastChange > rowsBefore && (i === order.length || ideal - lastChange < i - ideal);
      if (earlierIsCloser) i = lastChange;
      if (i < order.length) starts.push(ranks[order[i]]);
      rowsBefore = i;
    }
    lastChange = i;
  }
  const bounds = formatBounds(
    starts.flatMap((start, k) => [distinct[start], distinct[(starts[k + 1] ?? distinct.length) - 1]]),
  );
  const levels = starts.map((_, k) => [...new Set(bounds.slice(2 * k, 2 * k + 2))].join(' to '));
  const codes = ranks.map((rank) => starts.findLastIndex((start) => start <= rank));
  const least = starts.map((start) => distinct[start]);
  return { name: column.name, type: 'ordinal', codes, levels, missing: column.missing, least };
}

/** A target column as labels, or an error that says why it cannot be one. */
export function targetLabels(
  table: Table,
  column: Column,
  { targetBins, asIs }: { targetBins?: number; asIs?: boolean },
): Labels {
  const name = quote(column.name);
  if (knownCount(column) === 0) {
    throw new InputError('empty-target', `The target ${name} is blank in every row. Choose another column.`);
  }
  if (targetBins !== undefined) {
    if (column.type === 'numeric') return cutIntoClasses(column, targetBins);
    const fix = 'Use it as it is, or choose a numeric target.';
    throw new InputError(
      'cannot-cut-target',
      `Only numbers can be cut into classes, and ${name} holds none. ${fix}`,
    );
  }
  const distinct = distinctCount(column);
  const labels = isContinuous(column, asIs) ? null : table.labelsOf(column);
  if (!labels && column.type === 'numeric') {
    throw new InputError(
      'continuous-target',
      `The target ${name} is continuous: it has ${countOf(distinct, 'different number')}, and a classifier needs classes. ` +
        'Cut it into classes of equal size, choose another column or, if the numbers are codes, set its type to nominal.',
      ['targetBins', 'types'],
    );
  }
  if (!labels || distinct > MOST_CLASSES) {
    throw new InputError(
      'too-many-classes',
      `The target ${name} has ${countOf(distinct, 'different value')}, too many to be classes (at most ${MOST_CLASSES}, with several rows each). ` +
        'Choose another column, or merge its values into fewer classes.',
    );
  }
  return labels;
}
