// What the user sees before a run.
import { InputError } from '@/lib/core/errors';
import { memoByIdentity } from '@/lib/core/memo';
import type { Preview, TargetCandidate, TaskOptions } from '@/lib/roles/types';
import type { Column, Table } from '@/lib/table/types';
import { evidentTarget, rankTargets } from '@/lib/roles/candidates';
import { freeColumns, resolveChoices, type Choices } from '@/lib/roles/choices';
import { labelRows } from '@/lib/roles/labelled-rows';
import { Ledger } from '@/lib/roles/ledger';
import { screenColumns } from '@/lib/roles/screening';
import { isContinuous } from '@/lib/roles/target';
import { mayTellAge, timeCandidates } from '@/lib/roles/time';
import { countCodes, distinctCount } from '@/lib/roles/values';
import { settleTask } from '.';

const MOST_CANDIDATES = 100;
const CLASSES_SHOWN = 6;
const MOST_LEVELS_TO_ORDER = 30;

function describeCandidate(table: Table, column: Column): TargetCandidate {
  const labels = isContinuous(column) ? null : table.labelsOf(column);
  const sizes = labels ? countCodes({ codes: labels.codes, count: labels.levels.length }) : [];
  const classes = (labels?.levels ?? [])
    .map((label, level) => ({ label, rows: sizes[level] }))
    .filter(({ rows }) => rows > 0)
    .sort((a, b) => b.rows - a.rows);
  return {
    name: column.name,
    classCount: distinctCount(column),
    classes: classes.slice(0, CLASSES_SHOWN),
    needsCutting: !labels,
  };
}

const candidatesOf = memoByIdentity((table: Table) =>
  rankTargets(table)
    .slice(0, MOST_CANDIDATES)
    .map((column) => describeCandidate(table, column)),
);

/** In rank order for an ordinal column, and ascending for numbers. */
function levelsOf(table: Table, column: Column): string[] | undefined {
  if (column.type === 'date' || distinctCount(column) > MOST_LEVELS_TO_ORDER) return undefined;
  const labels = table.labelsOf(column);
  if (!labels || column.type !== 'numeric') return labels?.levels.slice();
  const valueOf = (level: number) => column.values[labels.codes.indexOf(level)];
  return labels.levels
    .map((label, level) => ({ label, value: valueOf(level) }))
    .sort((a, b) => a.value - b.value)
    .map(({ label }) => label);
}

function attempt<T>(action: () => T): T | InputError {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function settled(table: Table, options: TaskOptions) {
  const { dataset, notices, holdout } = settleTask(table, options);
  const { target, classes, positiveClass, columns } = dataset;
  return { target, classes, positiveClass, columns, notices, holdout, error: null };
}

/** As much as can be said when a run would be refused. */
function unsettled(table: Table, options: TaskOptions, { code, message }: InputError) {
  const resolved = attempt(() => resolveChoices(table, options));
  const given: Choices =
    resolved instanceof InputError
      ? {
          target: table.columns.find(({ name }) => name === options.target),
          ignored: new Set(),
          kept: new Set(),
        }
      : resolved;
  const evident = options.target === undefined ? evidentTarget(table, freeColumns(table, given)) : undefined;
  const target = given.target ?? evident;
  const choices = { ...given, target };
  const ledger = new Ledger();
  const { holdout } = screenColumns(
    { table, columns: table.columns, choices, options, found: {}, ledger },
    null,
  );
  const labelled = target && attempt(() => labelRows(table, target, choices, options));
  return {
    target: target?.name ?? null,
    classes: !labelled || labelled instanceof InputError ? [] : labelled.summaries,
    positiveClass: null,
    columns: table.columns.map((column) => ledger.summarise(column)),
    notices: [...table.notices, ...ledger.leftOutNotices(), ...ledger.notices],
    holdout,
    error: { code, message },
  };
}

export function previewTable(table: Table, options: TaskOptions): Preview {
  const outcome = attempt(() => settled(table, options));
  const { columns, ...rest } = outcome instanceof InputError ? unsettled(table, options, outcome) : outcome;
  const times = timeCandidates(table.columns, table.rows).filter((column) => !mayTellAge(column));
  const timeColumns = new Set([rest.holdout.time?.column ?? [], ...times.map(({ name }) => name)].flat());
  return {
    name: table.name,
    rows: table.rows,
    format: table.format,
    head: table.head.map((row) => [...row]),
    columns: table.columns.map((column, index) => ({
      ...columns[index],
      missing: column.missing,
      distinct: distinctCount(column),
      levels: levelsOf(table, column),
    })),
    candidates: candidatesOf(table),
    subject: rest.holdout.subject,
    timeColumns: [...timeColumns].filter(
      (name) => name !== rest.target && name !== rest.holdout.subject?.column,
    ),
    ...rest,
  };
}
