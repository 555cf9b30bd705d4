import { isNumberColumn, type Column, type ColumnType } from '@/lib/table/types';
import { midpoint } from './midpoint';

const DAY_MILLISECONDS = 86_400_000;

/** What a model keeps of a column in order to word its conditions. */
export interface Wording {
  readonly type: ColumnType;
  readonly levels: readonly string[];
}

export function wordingOf(column: Column): Wording {
  return { type: column.type, levels: isNumberColumn(column) ? [] : column.levels };
}

export function holdsNumbers({ type }: Wording): boolean {
  return type === 'numeric' || type === 'date';
}

/** A date as ISO 8601, with its time where it has one; a number without the noise in its last digits. */
export function formatValue(column: Wording, value: number): string {
  if (column.type !== 'date') return String(Number(value.toPrecision(15)));
  const moment = new Date(Math.round(value * DAY_MILLISECONDS)).toISOString();
  return moment.replace(/(T00:00:00)?\.000Z$|Z$/, '').replace('T', ' ');
}

/** The bound halfway between two values. Between whole dates it is the first day on the upper side. */
export function formatBetween(column: Wording, low: number, high: number): string {
  const middle = midpoint(low, high);
  const wholeDays = column.type === 'date' && Number.isInteger(low) && Number.isInteger(high);
  return formatValue(column, wholeDays ? Math.ceil(middle) : middle);
}
