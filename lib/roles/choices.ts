import { InputError } from '@/lib/core/errors';
import type { TaskOptions } from './types';
import type { Column, Table } from '@/lib/table/types';
import { findColumn } from './names';
import { quote } from '@/lib/core/wording';

/** The columns that the options name. */
export interface Choices {
  target?: Column;
  fold?: Column;
  group?: Column;
  time?: Column;
  ignored: ReadonlySet<Column>;
  kept: ReadonlySet<Column>;
}

const SINGLE_ROLES = ['target', 'fold', 'group', 'time'] as const;

function conflict(message: string): InputError {
  return new InputError('conflicting-options', message);
}

function checkConflicts(choices: Choices): void {
  SINGLE_ROLES.forEach((role, index) => {
    const column = choices[role];
    const other = SINGLE_ROLES.slice(index + 1).find((later) => choices[later] === column);
    if (column && other) {
      throw conflict(`${quote(column.name)} cannot be both the ${role} and the ${other} column. Choose one.`);
    }
  });
  if (choices.target && choices.ignored.has(choices.target)) {
    throw conflict(`${quote(choices.target.name)} is the target, so it cannot be left out too.`);
  }
  for (const column of choices.kept) {
    if (choices.ignored.has(column))
      throw conflict(`${quote(column.name)} is both kept and left out. Choose one.`);
  }
  if (choices.fold && (choices.group || choices.time)) {
    const other = choices.group ? 'group' : 'time';
    throw conflict(
      `A fold column already settles the folds, so a ${other} column cannot be used too. Choose one.`,
    );
  }
}

export function resolveChoices(table: Table, options: TaskOptions): Choices {
  const one = (name: string | undefined, purpose: string) =>
    name === undefined ? undefined : findColumn(table, name, purpose);
  const many = (names: string[] | undefined, purpose: string) =>
    new Set(names?.map((name) => findColumn(table, name, purpose)));
  const choices = {
    target: one(options.target, 'to predict'),
    fold: one(options.foldColumn, 'to take the folds from'),
    group: one(options.group, 'to group the rows by'),
    time: one(options.time, 'to order the rows by'),
    ignored: many(options.ignore, 'to leave out'),
    kept: many(options.keep, 'to keep'),
  };
  checkConflicts(choices);
  return choices;
}

export function givenRole(choices: Choices, column: Column) {
  return SINGLE_ROLES.find((role) => choices[role] === column);
}

/** The columns that the user has neither given a role nor left out. */
export function freeColumns(table: Table, choices: Choices): Column[] {
  return table.columns.filter((column) => !givenRole(choices, column) && !choices.ignored.has(column));
}
