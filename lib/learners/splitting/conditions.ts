import type { NumberColumn } from '@/lib/table/types';
import { midpoint } from './midpoint';

const DAY_MILLISECONDS = 86_400_000;

/** A date as ISO 8601, with its time where it has one; a number without the noise in its last digits. */
export function formatValue(column: NumberColumn, value: number): string {
  if (column.type !== 'date') return String(Number(value.toPrecision(15)));
  const moment = new Date(Math.round(value * DAY_MILLISECONDS)).toISOString();
  return moment.replace(/(T00:00:00)?\.000Z$|Z$/, '').replace('T', ' ');
}

/** The bound halfway between two values. Between whole dates it is the first day on the upper side. */
export function formatBetween(column: NumberColumn, low: number, high: number): string {
  const middle = midpoint(low, high);
  const wholeDays = column.type === 'date' && Number.isInteger(low) && Number.isInteger(high);
  return formatValue(column, wholeDays ? Math.ceil(middle) : middle);
}
