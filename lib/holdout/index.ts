// A table's task, with the folds that will hold for new rows.
import type { Findings } from '@/lib/roles/screening';
import { resolveChoices } from '@/lib/roles/choices';
import { prepareTask, type SettledTask } from '@/lib/roles/task';
import type { TaskOptions } from '@/lib/roles/types';
import type { Table } from '@/lib/table/types';
import { measureSubject, measureTime, measureTwins } from './check';

/**
 * Measures as if the user had answered no question, so that what is found, and with it the questions, stays the same
 * whatever the answers are.
 */
export function settleTask(table: Table, options: TaskOptions): SettledTask {
  if (options.asIs || options.foldColumn !== undefined) return prepareTask(table, options);
  const cautious = { ...options, sameSubjects: false, shuffle: false };
  const found: Findings = {};
  let task = prepareTask(table, cautious);
  if (options.time === undefined) found.twins = measureTwins(task);
  if (options.group === undefined) {
    const ignored = new Set([...resolveChoices(table, options).ignored].map(({ name }) => name));
    found.subject = measureSubject(task, found.twins, ignored);
  }
  const grouping = { ...options, shuffle: false };
  if (found.twins || found.subject || options.sameSubjects) task = prepareTask(table, grouping, found);
  if (options.time === undefined) found.time = measureTime(task, table);
  return found.time ? prepareTask(table, options, found) : task;
}
