// From cells to typed columns. Each column is drafted by itself, and then the file as a whole settles the doubts.
import type { Notice } from '@/lib/core/notice';
import { countOf, quoteSome } from '@/lib/core/wording';
import type {
  CategoryColumn,
  Column,
  ColumnType,
  Format,
  NumberColumn,
  ReadOptions,
} from '@/lib/table/types';
import type { Declared } from '../grid';
import {
  declaredColumn,
  isFreeText,
  mergedColumn,
  orderAsGiven,
  orderIfScale,
  orderNaturally,
  spelledColumn,
} from './category-column';
import type { Cells } from './cells';
import { dateColumn, dateOrderOf } from './date-column';
import { draftOf } from './drafts';
import { Findings } from './findings';
import { isMissing, isUsualMissing } from './missing';
import { gapsAmong, type NaClues } from './na';
import { findNoData, machineLimitsIn, withoutCodes } from './no-data';
import { numberColumn, provenMark, soleKey } from './number-column';
import type { IsStored } from './number-survey';
import type { Mark } from './numbers';
import { spellingsOf } from './spellings';
import { timeColumn } from './time-column';
import { unreadExamples } from './unread-values';

export interface UntypedColumn {
  name: string;
  cells: Cells;
  declared?: Declared;
  isStored?: IsStored;
  /** The user's choice. */
  wanted?: { type: ColumnType; levels?: string[] };
}

export interface TypingOptions extends Pick<ReadOptions, 'asIs' | 'decimal' | 'dateOrder' | 'notMissing'> {
  /** How the training file was read. It settles what new rows leave in doubt, and they are too few to show codes or times by themselves. */
  precedent?: Pick<Format, 'decimal' | 'dateOrder' | 'noData' | 'times'>;
}

function categoryColumn(
  { name, cells, declared, wanted }: UntypedColumn,
  asIs: boolean,
  clues: NaClues,
  findings: Findings,
): CategoryColumn {
  const spellings = spellingsOf(cells);
  const levels = declared && 'levels' in declared ? declared.levels : undefined;
  const isGapAsItIs = (text: string) =>
    text === '' || (!declared && isUsualMissing(text) && !clues.notMissing.has(text));
  let column: CategoryColumn;
  if (levels) column = declaredColumn(name, spellings, levels);
  else if (asIs) column = spelledColumn(name, spellings, isGapAsItIs);
  else column = mergedColumn(name, spellings, gapsAmong(name, spellings, clues, findings), findings);

  if (wanted?.levels?.length) return orderAsGiven(column, wanted.levels);
  if (declared?.type === 'ordinal' && (wanted ?? declared).type === 'ordinal')
    return { ...column, type: 'ordinal' };
  if (wanted?.type === 'ordinal') return orderNaturally(column, levels !== undefined, findings);
  if (wanted ? wanted.type === 'text' : !asIs && isFreeText(column)) {
    // Text has no categories to merge.
    findings.withdraw('merged-levels', name);
    return { ...column, type: 'text' };
  }
  return wanted || asIs ? column : orderIfScale(column, findings);
}

function noDataIn(
  { name, values }: NumberColumn,
  { asIs, notMissing = [], precedent }: TypingOptions,
): number[] {
  if (asIs) return [];
  const codes = precedent
    ? [...(precedent.noData?.find(({ column }) => column === name)?.codes ?? []), ...machineLimitsIn(values)]
    : findNoData(values);
  return codes.filter((code) => !notMissing.some((text) => Number(text) === code));
}

/** Decides each column's type from all its cells. `format` comes back with what was guessed on the way. */
export function typeColumns(
  inputs: UntypedColumn[],
  format: Format,
  options: TypingOptions,
): { columns: Column[]; format: Format; notices: Notice[] } {
  const findings = new Findings();
  const commasAreOdd = options.decimal ? options.decimal === '.' : (format.delimiter ?? ',') === ',';
  const drafts = inputs.map((input) => draftOf(input, options, commasAreOdd, findings));
  const marks = drafts.flatMap((draft) => (draft.kind === 'numbers' ? [...draft.survey.proven.keys()] : []));
  const orders = drafts.flatMap((draft) => (draft.kind === 'dates' ? [...draft.survey.proven.keys()] : []));
  const clues = {
    chosen: options.decimal,
    ofFile: provenMark(marks, format) ?? options.precedent?.decimal,
    format,
  };
  const orderOfFile = soleKey(orders) ?? options.precedent?.dateOrder;
  const naClues = {
    notMissing: new Set(options.notMissing?.map((text) => text.trim())),
    marksGaps: drafts.some((draft) => 'survey' in draft && draft.survey.marks.words.has('NA')),
  };
  const usedMarks: Mark[] = [];
  const decided: Required<Pick<Format, 'units' | 'noData' | 'times'>> = { units: [], noData: [], times: [] };

  const columns = inputs.map((input, index): Column => {
    const { name, cells } = input;
    const draft = drafts[index];
    if (draft.kind === 'done') return draft.column;
    if (draft.kind === 'categories') {
      const column = categoryColumn(input, options.asIs ?? false, naClues, findings);
      const isGuessed =
        !draft.explained && !input.wanted && !options.asIs && input.declared?.type !== 'nominal';
      const unread = isGuessed && unreadExamples(column);
      if (unread) findings.add('unread-values', name, quoteSome(unread));
      return column;
    }
    if (draft.kind === 'times') {
      decided.times.push({ column: name, short: draft.survey.short });
      return timeColumn(name, cells, draft.survey, findings);
    }
    if (draft.kind === 'dates') {
      const order = dateOrderOf(input, draft.survey, options.dateOrder, orderOfFile, findings);
      if (!order) return { ...spelledColumn(name, spellingsOf(cells), isMissing), type: 'text' };
      const column = dateColumn(name, cells, draft.survey, order, findings);
      return options.asIs && !input.wanted ? { ...column, type: 'numeric' } : column;
    }
    const { column, decimal } = numberColumn(input, draft.survey, clues, findings);
    const unit = draft.survey.units.find(Boolean);
    if (decimal) usedMarks.push(decimal);
    if (unit) decided.units.push({ column: name, unit });
    const codes = noDataIn(column, options);
    if (codes.length === 0) return column;
    const cleared = withoutCodes(column, codes);
    decided.noData.push({ column: name, codes });
    findings.add(
      'no-data',
      name,
      `${countOf(cleared.missing - column.missing, 'cell')} of ${codes.join(' or ')}`,
    );
    return cleared;
  });

  const decimal = options.decimal ?? provenMark(usedMarks, format);
  const dateOrder = options.dateOrder ?? soleKey(orders);
  return {
    columns,
    format: {
      ...format,
      ...(decimal && { decimal }),
      ...(dateOrder && { dateOrder }),
      ...Object.fromEntries(Object.entries(decided).filter(([, list]) => list.length > 0)),
    },
    notices: findings.notices(),
  };
}
