import { InputError } from '@/lib/core/errors';
import { quote } from '@/lib/core/wording';
import { isNumberColumn, type Format, type NumberColumn } from '@/lib/table/types';
import { WORD, type Cells } from '../cells/cells';
import { typeColumns, type TypingOptions, type UntypedColumn } from '../cells/columns';
import { isNoAnswer, isNoNumber } from '../cells/missing';
import { isNoData } from '../cells/no-data';
import { flagOf } from './flags';
import { straysOf } from './strays';
import type { ColumnReading, Strays } from './types';

export interface ReadNumbers {
  column: NumberColumn;
  strays: Strays;
}

export function holdingOf({ values }: NumberColumn): ColumnReading['holds'] {
  if (values.some((value) => Math.abs(value) > 1)) return undefined;
  if (values.some((value) => Math.abs(value) % 1 > 0)) return 'fractions';
  return values.includes(1) && !values.includes(-1) ? 'flag' : undefined;
}

/** A bare number is taken to be in the other side's unit, except that 0.45 beside 45% is a spreadsheet's percentage. */
function checkUnit(
  { name, unit: before, holds }: ColumnReading,
  now: string | undefined,
  fresh: NumberColumn,
) {
  if (before === now) return;
  const isRescaled =
    before === '%'
      ? holdingOf(fresh) === 'fractions' && holds !== 'fractions'
      : now === '%' && holds === 'fractions';
  if (!(before && now) && !isRescaled) return;
  const spell = (unit: string | undefined) => (unit ? quote(unit) : 'fractions of 1');
  throw new InputError(
    'wrong-unit',
    `${quote(name)} is in ${spell(now)} in the new rows, but the model learned it in ${spell(before)}. Convert the new rows.`,
  );
}

function straysAmong(cells: Cells, { values, missing }: NumberColumn, codes: number[] | undefined): Strays {
  let words = 0;
  return straysOf(missing > 0 ? values.length : 0, (row) => {
    const word = cells.styles[row] === WORD ? cells.words.at(cells.wordCodes[words++]) : undefined;
    if (!Number.isNaN(values[row])) return undefined;
    if (word === undefined && Number.isNaN(cells.values[row])) return undefined;
    const text = word ?? cells.spellNumber(row);
    return isNoNumber(text) || isNoAnswer(text) || isNoData(text, codes) ? undefined : text;
  });
}

/** Columns of numbers and dates are read together, since one may prove the decimal mark or date order of another. */
export function readNumbers(
  inputs: { reading: ColumnReading; found: UntypedColumn }[],
  format: Format,
  typing: TypingOptions,
): ReadNumbers[] {
  const untyped = inputs.map(({ reading, found }) => {
    if (reading.holds === 'flag') found.cells.words.respell((word) => String(flagOf(word) ?? word));
    return { ...found, wanted: { type: found.declared?.type === 'date' ? 'date' : reading.type } };
  });
  const typed = typeColumns(untyped, format, typing);
  const units = new Map(typed.format.units?.map(({ column, unit }) => [column, unit]));
  const noData = new Map(typed.format.noData?.map(({ column, codes }) => [column, codes]));
  return typed.columns.filter(isNumberColumn).map((column, index) => {
    const { reading, found } = inputs[index];
    checkUnit(reading, units.get(column.name), column);
    return {
      column: { ...column, type: reading.type === 'date' ? 'date' : 'numeric' },
      strays: straysAmong(found.cells, column, noData.get(column.name)),
    };
  });
}
