// The roles that can be settled column by column, with or without a target.
import type { Holdout, TaskOptions } from './types';
import { isText } from '@/lib/features/text/size';
import type { Column, Table } from '@/lib/table/types';
import { givenRole, type Choices } from './choices';
import { identifierReason } from './identifiers';
import type { Ledger } from './ledger';
import { namedSubjects, type Labelling } from './subjects';
import { isProse, isWorthReading } from './text';
import { distinctCount, isConstant, knownCount, type Coding } from './values';
import { countOf } from '@/lib/core/wording';

/** What was measured to flatter shuffled folds: columns by name, and a code for each row that its twins share. */
export interface Findings {
  subject?: string;
  twins?: Coding;
  time?: string;
}

export interface Screening {
  table: Table;
  /** The table's columns, with only the rows that are learned from. */
  columns: readonly Column[];
  choices: Choices;
  options: TaskOptions;
  found: Findings;
  ledger: Ledger;
}

function leaveOutIfUseless(
  { table, ledger, options }: Screening,
  whole: Column,
  column: Column,
  target: Labelling | null,
): void {
  if (knownCount(column) === 0) return ledger.leaveOut(column, 'empty-column');
  if (isConstant(column)) return ledger.leaveOut(column, 'constant-column');
  if (isText(column) && !options.underived && isWorthReading(column, target)) return;
  // On all rows, since a row number has gaps once some are dropped.
  const reason = identifierReason(whole, table);
  if (reason) ledger.leaveOut(column, 'identifier-column', reason);
  else if (column.type === 'text') ledger.leaveOut(column, 'text-column');
}

export interface Screened {
  /** The columns with no role from the user, whether or not they are predictors. */
  free: Column[];
  subject?: Column;
  time?: Column;
  holdout: Holdout;
}

function holdoutOf({ choices, options, found }: Screening, subject?: Column, time?: Column): Holdout {
  const basis = choices.group ? 'chosen' : found.subject ? 'measured' : 'named';
  const apart = basis === 'chosen' || !options.sameSubjects;
  const forward = !!choices.time || !options.shuffle;
  return {
    subject: subject ? { column: subject.name, subjects: distinctCount(subject), basis, apart } : null,
    twins: null,
    copies: null,
    time: time ? { column: time.name, basis: choices.time ? 'chosen' : 'measured', forward } : null,
    foldColumn: choices.fold?.name ?? null,
  };
}

/**
 * Records the roles that the user gave, leaves out what cannot predict, and settles the subject and the time. Those
 * shape the folds even if the user keeps them or leaves them out, since the other cells give them away.
 */
export function screenColumns(screening: Screening, target: Labelling | null): Screened {
  const { table, columns, choices, options, found, ledger } = screening;
  const free: Column[] = [];
  const automatic = new Map<Column, Column>();
  table.columns.forEach((whole, index) => {
    const given = givenRole(choices, whole);
    if (given || choices.ignored.has(whole)) ledger.record(whole, { role: given ?? 'ignored' });
    else if (!choices.kept.has(whole) && !options.asIs) automatic.set(columns[index], whole);
    if (!given && !options.asIs) free.push(columns[index]);
  });
  const byName = (name?: string) => columns.find((column) => column.name === name);
  const named = namedSubjects(free, target);
  const subject = byName(choices.group?.name ?? found.subject) ?? (choices.fold ? undefined : named.at(0));
  const time = byName(choices.time?.name ?? found.time);
  const holdout = holdoutOf(screening, subject, time);

  const names = (column: Column) => `names ${countOf(distinctCount(column), 'subject')}`;
  if (subject && automatic.delete(subject) && holdout.subject?.apart && !isProse(subject))
    ledger.record(subject, {
      role: 'group',
      reason: `It ${names(subject)}, whose rows stay in one fold each.`,
    });
  if (time && holdout.time?.forward && automatic.delete(time))
    ledger.record(time, {
      role: 'time',
      reason: 'Later rows are harder to predict, so it orders the tests.',
    });
  for (const [column, whole] of automatic) {
    if (named.includes(column) && !options.sameSubjects)
      ledger.leaveOut(column, 'identifier-column', names(column));
    else leaveOutIfUseless(screening, whole, column, target);
  }
  return { free, subject, time, holdout };
}
