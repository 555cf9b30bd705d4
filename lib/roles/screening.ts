// The roles that can be settled column by column, with or without a target.
import type { TaskOptions } from './types';
import type { Column, Table } from '@/lib/table/types';
import { givenRole, type Choices } from './choices';
import { identifierReason } from './identifiers';
import type { Ledger } from './ledger';
import { findSubjects, type Labelling, type Subject } from './subjects';
import { isConstant, knownCount } from './values';
import { countOf, quote } from '@/lib/core/wording';

export interface Screening {
  table: Table;
  /** The table's columns, with only the rows that are learned from. */
  columns: readonly Column[];
  choices: Choices;
  options: TaskOptions;
  ledger: Ledger;
}

function leaveOutIfUseless({ table, ledger }: Screening, whole: Column, column: Column): void {
  if (knownCount(column) === 0) return ledger.leaveOut(column, 'empty-column');
  if (isConstant(column)) return ledger.leaveOut(column, 'constant-column');
  if (column.type === 'text' && isProse(column.levels)) return ledger.leaveOut(column, 'text-column');
  // On all rows, since a row number has gaps once some are dropped.
  const reason = identifierReason(whole, table);
  if (reason) ledger.leaveOut(column, 'identifier-column', reason);
  else if (column.type === 'text') ledger.leaveOut(column, 'text-column');
}

/** Phrases rather than codes or names. */
function isProse(labels: readonly string[]): boolean {
  const first = labels.slice(0, 100);
  return first.join(' ').split(' ').length > 3 * first.length;
}

function announceSubject({ ledger, options }: Screening, { column, subjects, evidence }: Subject): void {
  const found =
    evidence === 'one-class-each'
      ? `Each of the ${countOf(subjects, 'value')} of ${quote(column.name)} has a single class, so they are taken to be subjects.`
      : `${quote(column.name)} identifies ${countOf(subjects, 'subject')}, some with several rows.`;
  const columns = [column.name];
  if (options.sameSubjects) {
    const message = `${found} Their rows are spread over the folds, so the scores hold only for subjects already in the table.`;
    ledger.notices.push({ code: 'same-subjects', level: 'info', message, columns });
    return;
  }
  const message =
    `${found} Each subject's rows stay in one fold, so the scores hold for new subjects. ` +
    'If you will predict for these same subjects, say so (--same-subjects).';
  ledger.notices.push({ code: 'grouped-by-subject', level: 'info', message, columns });
}

/**
 * Records the roles that the user gave, leaves out what cannot predict, and finds the subject column. It groups the
 * folds even if the user keeps it or leaves it out, since either way its other rows would give a subject away.
 */
export function screenColumns(screening: Screening, target: Labelling | null) {
  const { table, columns, choices, options, ledger } = screening;
  const unassigned: Column[] = [];
  const automatic = new Map<Column, Column>();
  table.columns.forEach((whole, index) => {
    const given = givenRole(choices, whole);
    if (given || choices.ignored.has(whole)) ledger.record(whole, { role: given ?? 'ignored' });
    else if (!choices.kept.has(whole)) automatic.set(columns[index], whole);
    if (!given) unassigned.push(columns[index]);
  });
  if (options.asIs) return { subject: undefined, groupBy: undefined };

  // A column that fixes the class and that the user has left out or kept is more likely a known leak than a subject.
  const subjects = findSubjects(unassigned, target).filter(
    ({ column, evidence }) => evidence !== 'one-class-each' || automatic.has(column),
  );
  const subject: Subject | undefined = choices.fold || choices.group ? undefined : subjects[0];
  if (subject) announceSubject(screening, subject);
  for (const { column, subjects: count, evidence } of options.sameSubjects ? [] : subjects) {
    const sure = column === subject?.column || evidence === 'subject-name' || evidence === 'one-class-each';
    if (!sure || !automatic.delete(column)) continue;
    const detail = `names ${countOf(count, 'subject')}`;
    if (column !== subject?.column) ledger.leaveOut(column, 'identifier-column', detail);
    else ledger.record(column, { role: 'group', reason: `It ${detail}, whose rows stay in one fold each.` });
  }
  for (const [column, whole] of automatic) leaveOutIfUseless(screening, whole, column);
  return { subject, groupBy: options.sameSubjects ? undefined : subject?.column };
}
