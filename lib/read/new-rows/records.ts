// JSON rows as a grid, so that they are read by the same code as a file's cells.
import { InputError } from '@/lib/core/errors';
import { quote } from '@/lib/core/wording';
import { spellDate } from '../cells/dates';
import type { Grid, Row } from '../grid';
import { looseName } from './match-columns';
import type { Reading } from './types';

function spell(value: unknown, key: string, index: number): string {
  if (value === null || value === undefined) return '';
  if (value instanceof Date) return spellDate(value);
  if (['string', 'number', 'boolean', 'bigint'].includes(typeof value)) return String(value);
  throw new InputError(
    'bad-row',
    `${quote(key)} in row ${index + 1} is not a single value. Give a number, a text, true, false or null.`,
  );
}

/** With the training file's decimal mark, and never with three decimals, which could be taken for thousands. */
function spellAmount(text: string, decimal: string): string {
  return text.replace(/\.\d{3}$/, '$&0').replace('.', decimal);
}

/** The grid to read, and the rows as they were given. */
export function gridOfRecords(
  records: readonly Record<string, unknown>[],
  { columns, target, cuts, format }: Reading,
): { grid: Grid; given: Row[] } {
  if (records.length === 0) throw new InputError('no-rows', 'There are no rows. Give at least one.');
  const keys = new Set<string>();
  records.forEach((record, index) => {
    if (typeof record !== 'object' || record === null || Array.isArray(record))
      throw new InputError(
        'bad-row',
        `Row ${index + 1} is not an object with a value for each column's name.`,
      );
    for (const key of Object.keys(record)) keys.add(key);
  });
  const names = [...keys];
  const values = records.map((record) =>
    names.map((key) => (Object.hasOwn(record, key) ? record[key] : null)),
  );
  const given = values.map((row, index) => row.map((value, place) => spell(value, names[place], index)));

  const amounts = columns.filter(({ type }) => type === 'numeric').map(({ name }) => name);
  const loose = new Set([...amounts, ...(cuts ? [target] : [])].map(looseName));
  const isAmount = names.map((name) => loose.has(looseName(name)));
  const rows = given.map((row, index) =>
    row.map((text, place) =>
      isAmount[place] && typeof values[index][place] === 'number'
        ? spellAmount(text, format.decimal ?? '.')
        : text,
    ),
  );
  const grid: Grid = {
    format: { kind: 'delimited', gzipped: false, delimiter: ',', header: true },
    names,
    expectedRows: rows.length,
    async *rows() {
      yield rows;
    },
    notices: () => [],
  };
  return { grid, given };
}
