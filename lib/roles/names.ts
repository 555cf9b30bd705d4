// What a column's name says about it.
import { closest, distance } from 'fastest-levenshtein';
import { InputError } from '@/lib/core/errors';
import { memoByIdentity } from '@/lib/core/memo';
import { tidyName } from '@/lib/read/names';
import type { Column, Table } from '@/lib/table/types';
import { quote, quoteAll } from '@/lib/core/wording';

/** "customerID", "Customer_Id" and "customer id" all give ["customer", "id"]. */
export function splitWords(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  return spaced.match(/\p{L}+|\d+|#/gu) ?? [];
}

export const wordsOf = memoByIdentity((column: Column) => splitWords(column.name));

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export function hasWord(column: Column, words: ReadonlySet<string>): boolean {
  return wordsOf(column).some((word) => words.has(word));
}

const columnsByName = memoByIdentity(
  (table: Table) => new Map(table.columns.map((column) => [column.name, column])),
);

/** The one of `known` that a mistyped `name` probably meant, as a sentence; else the first few. */
export function suggest(name: string, known: readonly string[], what: string): string {
  const lower = known.map((each) => each.toLowerCase());
  const typed = name.toLowerCase();
  const nearest = closest(typed, lower);
  const near = distance(typed, nearest) <= Math.ceil(typed.length / 3);
  const meant = near ? lower.indexOf(nearest) : lower.findIndex((each) => typed && each.includes(typed));
  return meant >= 0 ? `Did you mean ${quote(known[meant])}?` : `The ${what} are ${quoteAll(known)}.`;
}

/** Case may differ where only one column fits. `purpose` ends the sentence "There is no column X ...". */
export function findColumn(table: Table, name: string, purpose: string): Column {
  const columns = columnsByName(table);
  const column = columns.get(name) ?? columns.get(tidyName(name));
  if (column) return column;
  const inOtherCase = table.columns.filter(
    (each) => each.name.toLowerCase() === tidyName(name).toLowerCase(),
  );
  if (inOtherCase.length === 1) return inOtherCase[0];
  const hint = suggest(name, [...columns.keys()], 'columns');
  throw new InputError('unknown-column', `There is no column ${quote(name)} ${purpose}. ${hint}`);
}
