// A Parquet value as the text that a CSV file would hold.
import type { SchemaElement } from 'hyparquet';
import { spellDate } from '../../cells/dates';
import { spellTime } from '../../cells/times';

const MILLISECONDS = { MILLIS: 1, MICROS: 1e-3, NANOS: 1e-6 };

/** How long each step of a time of day is, if the field holds one. */
export function timeStepOf({ converted_type, logical_type }: SchemaElement): number | undefined {
  if (logical_type?.type === 'TIME') return MILLISECONDS[logical_type.unit];
  return converted_type === 'TIME_MILLIS' ? 1 : converted_type === 'TIME_MICROS' ? 1e-3 : undefined;
}

export function holdsNumbers({ type, converted_type, logical_type }: SchemaElement): boolean {
  return type !== 'BYTE_ARRAY' || converted_type === 'DECIMAL' || logical_type?.type === 'DECIMAL';
}

/** The shortest decimal that is the same 32-bit number, so that 5.1 is not 5.099999904632568. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = +value.toPrecision(digits);
    if (Math.fround(short) === value) return short;
  }
  return +value.toPrecision(9);
}

export function spellerOf(
  { type, converted_type, logical_type }: SchemaElement,
  millisecondsEach: number | undefined,
): (cell: unknown) => string {
  const isDecimal = converted_type === 'DECIMAL' || logical_type?.type === 'DECIMAL';
  return (cell) => {
    if (cell === null || cell === undefined) return '';
    if (millisecondsEach) return spellTime(Number(cell) * millisecondsEach);
    if (typeof cell === 'number') {
      if (Number.isNaN(cell)) return '';
      return String(type === 'FLOAT' ? shortestFloat(cell) : isDecimal ? +cell.toPrecision(15) : cell);
    }
    if (cell instanceof Date) return spellDate(cell);
    if (cell instanceof Uint8Array) return Buffer.from(cell).toString('hex');
    if (typeof cell !== 'object') return String(cell).replaceAll('\0', '');
    return JSON.stringify(cell, (_, value) => (typeof value === 'bigint' ? String(value) : value));
  };
}
