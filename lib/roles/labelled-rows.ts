// The rows that can be learned from, and their classes.
import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { allRows, countClasses, gatherInts, takeColumn } from '@/lib/table/rows';
import type { ClassSummary, TaskOptions } from './types';
import { isNumberColumn, type CategoryColumn, type Column, type Table } from '@/lib/table/types';
import type { Choices } from './choices';
import { suggest } from './names';
import { targetLabels } from './target';
import { codeColumn, isBlank } from './values';
import { countOf, quote, quoteAll } from '@/lib/core/wording';

export interface LabelledRows {
  /** Of the table, ascending. */
  rows: Int32Array;
  labels: Int32Array;
  classes: string[];
  summaries: ClassSummary[];
  notices: Notice[];
}

const FOLDS = 5;
const FEW_ROWS = 50;
const MANY_NUMERIC_CLASSES = 10;

function dropBlanks(rows: Int32Array, column: Column, role: 'label' | 'time' | 'fold', notices: Notice[]) {
  if (column.missing === 0) return rows;
  const known = rows.filter((row) => !isBlank(column, row));
  const dropped = rows.length - known.length;
  if (known.length === 0) {
    const message = `The ${role} column ${quote(column.name)} is blank in every row that has a class. Choose another.`;
    throw new InputError(`empty-${role}-column`, message);
  }
  if (dropped > 0) {
    notices.push({
      code: `rows-without-${role}`,
      level: dropped > 0.1 * rows.length ? 'warning' : 'info',
      message: `Left out ${countOf(dropped, 'row')} of ${countOf(rows.length, 'row')} with no ${role}: ${quote(column.name)} is blank there.`,
      columns: [column.name],
    });
  }
  return known;
}

function checkClasses(target: Column, classes: ClassSummary[]): void {
  const name = quote(target.name);
  if (classes.length === 1) {
    throw new InputError(
      'one-class',
      `The target ${name} has only one class, ${quote(classes[0].label)}, so there is nothing to tell apart. ` +
        'Choose another column, or add rows of a second class.',
    );
  }
  const lone = classes.filter(({ rows }) => rows === 1).length;
  const rows = classes.reduce((total, each) => total + each.rows, 0);
  if (lone === rows || (lone > 20 && lone > rows / 2)) {
    throw new InputError(
      rows <= FOLDS ? 'too-few-rows' : 'too-many-classes',
      `The target ${name} has ${countOf(classes.length, 'different value')} in ${countOf(rows, 'row')}, and a class ` +
        'needs several rows: some to learn from and some to test on. Choose another column, or add rows.',
    );
  }
}

/** Reasons to doubt the scores. They change nothing, so they are given with `asIs` too. */
function sizeNotices(target: Column, classes: ClassSummary[], rows: number): Notice[] {
  const notices: Notice[] = [];
  const warn = (code: string, message: string, options?: string[]) =>
    notices.push({ code, level: 'warning', message, ...(options && { options }) });
  const labelsWith = (fewest: number, most: number) =>
    classes.filter((each) => each.rows >= fewest && each.rows <= most).map(({ label }) => label);
  const subject = (labels: string[]) =>
    labels.length === 1 ? `The class ${quoteAll(labels)} has` : `The classes ${quoteAll(labels)} each have`;
  const [lone, rare] = [labelsWith(1, 1), labelsWith(2, FOLDS - 1)];
  if (lone.length > 0) {
    warn(
      'single-row-class',
      `${subject(lone)} only one row. When that row is tested there is none to learn from, so every algorithm gets it wrong. ` +
        'Check for a misspelt label, merge it with another class, or add rows.',
    );
  }
  if (rare.length > 0) {
    warn(
      'rare-class',
      `${subject(rare)} fewer rows than the ${FOLDS} folds, so some folds test none and its score is little more than a guess. ` +
        'Merge it with another class, or add rows.',
    );
  }
  if (rows < FEW_ROWS) {
    warn(
      'few-rows',
      `With only ${countOf(rows, 'row')}, one row moves an accuracy by ${Math.round(100 / rows)} points, so differences between algorithms are mostly luck.`,
    );
  }
  if (target.type === 'numeric' && classes.length > MANY_NUMERIC_CLASSES) {
    warn(
      'numeric-target',
      `Each of the ${classes.length} numbers in ${quote(target.name)} is treated as its own class, so a near miss counts as wrong. ` +
        'If they are amounts, cut them into a few classes.',
      ['targetBins'],
    );
  }
  return notices;
}

export function labelRows(
  table: Table,
  target: Column,
  choices: Choices,
  options: TaskOptions,
): LabelledRows {
  const column = targetLabels(table, target, options);
  const notices: Notice[] = [];
  let rows = dropBlanks(allRows(table.rows), column, 'label', notices);
  if (choices.time) rows = dropBlanks(rows, choices.time, 'time', notices);
  if (choices.fold) rows = dropBlanks(rows, choices.fold, 'fold', notices);

  const labels = gatherInts(column.codes, rows);
  const summaries: ClassSummary[] = [];
  const renumbered = countClasses(labels, column.levels.length).map((size, level) =>
    size > 0
      ? summaries.push({
          label: column.levels[level],
          rows: size,
          ...(column.least && { least: column.least[level] }),
        }) - 1
      : -1,
  );
  for (let i = 0; i < labels.length; i++) labels[i] = renumbered[labels[i]];
  checkClasses(target, summaries);

  const classes = summaries.map(({ label }) => label);
  if (options.targetBins !== undefined) {
    const fewer =
      classes.length < options.targetBins ? ' Equal values stay together, which leaves no more.' : '';
    const message = `${quote(target.name)} was cut into ${classes.length} classes: ${quoteAll(classes)}.${fewer}`;
    notices.push({ code: 'target-cut', level: 'info', message, columns: [target.name] });
  }
  notices.push(...sizeNotices(options.targetBins ? column : target, summaries, rows.length));
  return { rows, labels, classes, summaries, notices };
}

/** With only the levels that occur, as `spell` gives them from a row of each. */
function nominalOf(column: Column, spell: (row: number) => string): CategoryColumn {
  const { codes, count } = codeColumn(column);
  const levels = new Array<string>(count);
  codes.forEach((code, row) => {
    if (code >= 0) levels[code] ??= spell(row);
  });
  return { name: column.name, type: 'nominal', codes, levels, missing: column.missing };
}

/** Any column as a nominal one that holds only `rows`. */
export function labelsIn(table: Table, whole: Column, rows: Int32Array): CategoryColumn {
  const column = takeColumn(table.labelsOf(whole) ?? whole, rows);
  return nominalOf(column, (row) =>
    isNumberColumn(column) ? String(column.values[row]) : column.levels[column.codes[row]],
  );
}

/** The table's columns as if the file had held only `rows`: a level that was met only elsewhere is gone. */
export function columnsIn(table: Table, rows: Int32Array): readonly Column[] {
  if (rows.length === table.rows) return table.columns;
  return table.columns.map((whole) =>
    whole.type === 'nominal' && table.format.kind !== 'arff'
      ? labelsIn(table, whole, rows)
      : takeColumn(whole, rows),
  );
}

/** The user's choice, else the rarest class (the later one on a tie). */
export function positiveClassOf(classes: ClassSummary[], chosen: string | undefined): string {
  if (chosen === undefined)
    return classes.reduce((rarest, each) => (each.rows <= rarest.rows ? each : rarest)).label;
  const labels = classes.map(({ label }) => label);
  if (labels.includes(chosen)) return chosen;
  throw new InputError(
    'unknown-class',
    `The target has no class ${quote(chosen)}. ${suggest(chosen, labels, 'classes')}`,
  );
}
