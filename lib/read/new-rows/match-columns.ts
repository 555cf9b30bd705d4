import { InputError } from '@/lib/core/errors';
import { isEmptyColumn, type PlacedColumn } from '../cells/untyped';
import { countOf, quoteSome } from '@/lib/core/wording';

/** "Loan Amount" is loan_amount, retyped. */
export function looseName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.-]+/g, '');
}

/** The column of each name: the one spelled so, else the only one that differs in case or spacing alone. */
export function matchByName(
  columns: PlacedColumn[],
  required: string[],
  optional: string[],
  trainingNames: string[],
): Map<string, PlacedColumn> {
  const exact = new Map(columns.map((column) => [column.name, column]));
  const spokenFor = new Set(trainingNames);
  const loose = new Map<string, PlacedColumn | null>();
  for (const column of columns) {
    const key = looseName(column.name);
    if (!spokenFor.has(column.name)) loose.set(key, loose.has(key) ? null : column);
  }
  const matched = new Map<string, PlacedColumn>();
  for (const name of new Set([...required, ...optional])) {
    const column = exact.get(name) ?? loose.get(looseName(name));
    if (!exact.has(name)) loose.delete(looseName(name));
    if (column) matched.set(name, { ...column, name });
  }
  const absent = required.filter((name) => !matched.has(name));
  if (absent.length === 0) return matched;
  throw new InputError(
    'missing-column',
    `The new rows lack ${absent.length === 1 ? 'the column' : 'the columns'} ${quoteSome(absent)}, which the model uses. ` +
      `Add ${absent.length === 1 ? 'it' : 'them'} (cells may be empty). They have ${quoteSome([...exact.keys()]) || 'no columns'}.`,
  );
}

/** Without a header, new rows have the training file's columns in its order, with or without the target. */
export function nameByPosition(
  columns: PlacedColumn[],
  trainingNames: string[],
  target: string,
): PlacedColumn[] {
  const width = trainingNames.length;
  const endsEmpty = isEmptyColumn(columns[columns.length - 1]);
  const used = columns.length === width + 1 && endsEmpty ? columns.slice(0, width) : columns;
  // An empty last column may be a missing value, or a separator at the end of rows without the target.
  const isDoubtful = columns.length === width && endsEmpty && trainingNames[width - 1] !== target;
  const names = used.length === width ? trainingNames : trainingNames.filter((name) => name !== target);
  if (names.length === used.length && !isDoubtful)
    return used.map((column, index) => ({ ...column, name: names[index] }));
  throw new InputError(
    'missing-column',
    `The new rows have no header, and their ${countOf(columns.length, 'column')} cannot be matched with the ${width} of the training file. ` +
      `Add a first row of names: ${quoteSome(trainingNames)}.`,
  );
}
