// The first stage of a fitted model: it turns text and dates into columns that every learner can take.
import { memoByIdentity } from '@/lib/core/memo';
import { allRows } from '@/lib/table/rows';
import {
  isNumberColumn,
  type CategoryColumn,
  type Column,
  type Frame,
  type NumberColumn,
} from '@/lib/table/types';
import { cycleOf, cyclesIn, daysBetween, spanOf, type Cycle } from './dates';
import { scoreCount, type TextModel } from './text/model';
import { sharedTextFit, sharedTextScores } from './text/shared';
import { isText, lengthsOf } from './text/size';
import type { Known } from './text/solver';
import type { TellingWord } from './text/telling-words';

/** The days are counted between each two of the first so many dates. */
const MOST_PAIRED_DATES = 6;

type DateStep = { readonly source: number } & (
  { readonly kind: 'cycle'; readonly cycle: Cycle } | { readonly kind: 'days'; readonly from: number }
);

/** Each step gives one column of its source, or for text, one for each of the model's machines. */
type Step =
  | { readonly source: number; readonly kind: 'same' }
  | { readonly source: number; readonly kind: 'text'; readonly name: string; readonly model: TextModel }
  | DateStep;

/** Plain data. */
export type Derivation = readonly Step[];

/** The words of one text column that speak for each class, strongest first. */
export interface ColumnWords {
  column: string;
  classes: { label: string; words: TellingWord[] }[];
}

function cyclesOf(column: Column) {
  return isNumberColumn(column) ? column.cycles : undefined;
}

export function needsDerivation(columns: readonly Column[]): boolean {
  return columns.some((column) => isText(column) || cyclesOf(column));
}

function dateColumn(step: DateStep, columns: readonly Column[]): Column {
  const column = columns[step.source] as NumberColumn;
  return step.kind === 'cycle'
    ? cycleOf(column, step.cycle)
    : daysBetween(columns[step.from] as NumberColumn)(column);
}

export function dateSteps({ columns, rows }: Frame): DateStep[] {
  const dates = [...columns.keys()].filter((index) => cyclesOf(columns[index]));
  const cycles = dates.flatMap((source) =>
    cyclesIn(columns[source] as NumberColumn, rows).map((cycle): DateStep => ({
      kind: 'cycle',
      source,
      cycle,
    })),
  );
  const gaps = dates
    .slice(0, MOST_PAIRED_DATES)
    .flatMap((source, place) =>
      dates.slice(0, place).map((from): DateStep => ({ kind: 'days', source, from })),
    );
  return [...cycles, ...gaps.filter((step) => spanOf(dateColumn(step, columns), rows) > 0)];
}

/** `scoresOf` gives a text step's scores for the frame's rows. Its columns are 0 in the table's other rows. */
function applySteps(
  steps: Derivation,
  { columns, rows }: Frame,
  scoresOf: (model: TextModel, column: CategoryColumn) => readonly Float64Array[],
): Frame {
  const derived = steps.flatMap((step): Column | Column[] => {
    if (step.kind === 'same') return columns[step.source];
    if (step.kind !== 'text') return dateColumn(step, columns);
    const column = columns[step.source] as CategoryColumn;
    return scoresOf(step.model, column).map((scores) => {
      const values = new Float64Array(column.codes.length);
      for (let i = 0; i < rows.length; i++) values[rows[i]] = scores[i];
      return { name: column.name, type: 'numeric', values, missing: 0 };
    });
  });
  return { columns: derived, rows };
}

/**
 * Learns from the training rows alone, and gives them as they are learned from: with text scores by machines that did
 * not see them, so that no learner trusts those scores more than new rows will bear out.
 */
export function fitDerivation(train: Frame, known: () => Known): { derivation: Derivation; frame: Frame } {
  const heldOut = new Map<TextModel, readonly Float64Array[]>();
  const own = train.columns.flatMap((column, source): Step[] => {
    if (!isText(column)) return cyclesOf(column) === 'alone' ? [] : [{ kind: 'same', source }];
    const fit = sharedTextFit(column, train.rows, known());
    heldOut.set(fit.model, fit.heldOut);
    return [{ kind: 'text', source, name: column.name, model: fit.model }];
  });
  const steps = [...own, ...dateSteps(train)];
  // A learner needs a column, even one that says nothing.
  const derivation: Derivation = steps.length > 0 ? steps : [{ kind: 'cycle', source: 0, cycle: 'hour' }];
  return { derivation, frame: applySteps(derivation, train, (model) => heldOut.get(model) ?? []) };
}

export function derive(derivation: Derivation, frame: Frame): Frame {
  return applySteps(derivation, frame, (model, column) => sharedTextScores(model)(column)(frame.rows));
}

export function derivedNames(
  derivation: Derivation,
  names: readonly string[],
  classes: readonly string[],
): string[] {
  return derivation.flatMap((step) => {
    const name = names[step.source];
    if (step.kind === 'text')
      return step.model.classes.map((label) => `${name}: score for ${classes[label]}`);
    if (step.kind === 'days') return `days from ${names[step.from]} to ${name}`;
    return step.kind === 'cycle' ? `${name}: ${step.cycle}` : name;
  });
}

/** Only of the text columns that beat chance. */
export function wordsOf(derivation: Derivation, classes: readonly string[]): ColumnWords[] {
  return derivation.flatMap((step) => {
    if (step.kind !== 'text' || step.model.words.every(({ length }) => length === 0)) return [];
    return {
      column: step.name,
      classes: classes.map((label, k) => ({ label, words: [...step.model.words[k]] })),
    };
  });
}

/** Columns of about the number and types that learners will get, for estimates of their work. */
export function expectedColumns(columns: readonly Column[], classCount: number): readonly Column[] {
  if (!needsDerivation(columns)) return columns;
  const own = columns.flatMap((column) => {
    if (isText(column)) return Array<Column>(scoreCount(classCount)).fill(lengthsOf(column));
    return cyclesOf(column) === 'alone' ? [] : column;
  });
  return [...own, ...allDateColumns(columns)];
}

const allDateColumns = memoByIdentity((columns: readonly Column[]) => {
  const [first] = columns;
  const rows = allRows((isNumberColumn(first) ? first.values : first.codes).length);
  return dateSteps({ columns, rows }).map((step) => dateColumn(step, columns));
});
