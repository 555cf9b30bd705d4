import { InputError } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import type { CategoryColumn, Column, ColumnType, Format, ReadOptions } from '@/lib/table/types';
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
import { dateColumn, surveyDates, type DateOrder, type DateSurvey } from './date-column';
import { Findings } from './findings';
import type { Declared } from '../grid';
import { isMissing } from './missing';
import { numberColumn, soleKey, strictNumberColumn } from './number-column';
import {
  codeExample,
  hasManyValues,
  hasMixedUnits,
  isMostlyNumbers,
  surveyNumbers,
  type NumberSurvey,
} from './number-survey';
import { isKnownUnit, type Mark } from './numbers';
import { spellingsOf } from './spellings';
import { quote, quoteSome } from '@/lib/core/wording';

export interface UntypedColumn {
  name: string;
  cells: Cells;
  declared?: Declared;
  /** The user's choice. */
  wanted?: { type: ColumnType; levels?: string[] };
}

export interface TypingOptions extends Pick<ReadOptions, 'asIs' | 'decimal' | 'dateOrder'> {
  /** How a related file was read. It settles what this one leaves in doubt. */
  precedent?: Pick<Format, 'decimal' | 'dateOrder'>;
}

/** What a column is, before the rest of the file has settled its doubts. */
type Draft =
  | { kind: 'numbers'; survey: NumberSurvey }
  | { kind: 'dates'; survey: DateSurvey }
  | { kind: 'done'; column: Column }
  | { kind: 'categories' };

function wrongType(name: string, what: string, found: string[]): InputError {
  return new InputError(
    'wrong-type',
    `${quote(name)} should hold ${what}, but it has ${quoteSome(found)}. Correct the cells, or set another type (--types).`,
  );
}

function draftAs(type: 'numeric' | 'date', { name, cells }: UntypedColumn): Draft {
  const numbers = type === 'numeric' && surveyNumbers(cells, true);
  if (numbers) {
    if (numbers.numberCells === 0 && numbers.strays.cells > 0)
      throw wrongType(name, 'numbers', numbers.strays.words);
    if (hasMixedUnits(cells, numbers))
      throw wrongType(
        name,
        'numbers in one unit',
        numbers.units.map((unit) => unit || 'no unit'),
      );
    return { kind: 'numbers', survey: numbers };
  }
  const dates = surveyDates(name, cells, true);
  if (dates && (dates.parsedCells > 0 || dates.strays.cells === 0)) return { kind: 'dates', survey: dates };
  throw wrongType(name, 'dates such as 2024-01-31', dates?.strays.words ?? []);
}

function draftOf(input: UntypedColumn, options: TypingOptions, findings: Findings): Draft {
  const { name, cells, declared, wanted } = input;
  const type = wanted?.type ?? declared?.type;
  if (type === 'numeric' || type === 'date') return draftAs(type, input);
  if (type !== undefined && type !== 'string') return { kind: 'categories' };
  if (options.asIs) {
    const column = strictNumberColumn(name, cells);
    if (column) return { kind: 'done', column };
    const survey = options.decimal ? surveyNumbers(cells, false) : null;
    const isNumeric =
      survey && survey.strays.cells === 0 && survey.units.join() === '' && survey.numberCells > 0;
    return isNumeric ? { kind: 'numbers', survey } : { kind: 'categories' };
  }
  const dates = surveyDates(name, cells, false);
  if (dates) return { kind: 'dates', survey: dates };
  const numbers = surveyNumbers(cells, false);
  if (numbers && isMostlyNumbers(cells, numbers)) {
    const code = codeExample(cells, numbers);
    if (code) findings.add('codes', name, quote(code));
    else if (!hasMixedUnits(cells, numbers)) return { kind: 'numbers', survey: numbers };
    else if (numbers.units.some((unit) => unit === '' || isKnownUnit(unit)) && hasManyValues(cells, numbers))
      findings.add('mixed-units', name, quoteSome(numbers.units.map((unit) => unit || 'no unit')));
  }
  return { kind: 'categories' };
}

function categoryColumn(
  { name, cells, declared, wanted }: UntypedColumn,
  asIs: boolean,
  findings: Findings,
): CategoryColumn {
  const spellings = spellingsOf(cells);
  const isDeclared = declared?.type === 'nominal';
  let column: CategoryColumn;
  if (isDeclared) column = declaredColumn(name, spellings, declared.levels);
  else if (asIs) column = spelledColumn(name, spellings, declared && ((text) => text === ''));
  else column = mergedColumn(name, spellings, findings);

  if (wanted?.levels?.length) return orderAsGiven(column, wanted.levels);
  if (wanted?.type === 'ordinal') return orderNaturally(column, isDeclared, findings);
  if (wanted?.type === 'text') return { ...column, type: 'text' };
  if (wanted || asIs) return column;
  return isFreeText(column) ? { ...column, type: 'text' } : orderIfScale(column, findings);
}

/** Null where the order of day and month stays in doubt and the user has not asked for dates. */
function dateOrderOf(
  { name, wanted }: UntypedColumn,
  { proven, doubtful }: DateSurvey,
  chosen: DateOrder | undefined,
  ofFile: DateOrder | undefined,
  findings: Findings,
): DateOrder | null {
  const own = soleKey(proven.keys());
  if (chosen && own && own !== chosen && doubtful) {
    throw new InputError(
      'wrong-date-order',
      `${quote(proven.get(own) ?? '')} in ${quote(name)} is no date in the order ${chosen}. Change the date order (--date-order ${own}), or leave it unset.`,
    );
  }
  const settled = chosen ?? own;
  if (settled || !doubtful) return settled ?? 'dmy';
  if (ofFile && proven.size === 0) {
    findings.add(
      'date-order',
      name,
      `${quote(doubtful)} with the ${ofFile === 'dmy' ? 'day' : 'month'} first`,
    );
    return ofFile;
  }
  if (wanted) {
    throw new InputError(
      'ambiguous-date',
      `${quote(doubtful)} in ${quote(name)} may have the day or the month first. Set the date order (--date-order dmy or mdy).`,
    );
  }
  findings.add('ambiguous-dates', name, quoteSome([doubtful, ...proven.values()]));
  return null;
}

/** Decides each column's type from all its cells. `format` comes back with what was guessed on the way. */
export function typeColumns(
  inputs: UntypedColumn[],
  format: Format,
  options: TypingOptions,
): { columns: Column[]; format: Format; notices: Notice[] } {
  const findings = new Findings();
  const drafts = inputs.map((input) => draftOf(input, options, findings));
  const marks = drafts.flatMap((draft) => (draft.kind === 'numbers' ? [...draft.survey.proven.keys()] : []));
  const orders = drafts.flatMap((draft) => (draft.kind === 'dates' ? [...draft.survey.proven.keys()] : []));
  const clues = { chosen: options.decimal, ofFile: soleKey(marks) ?? options.precedent?.decimal, format };
  const orderOfFile = soleKey(orders) ?? options.precedent?.dateOrder;
  const usedMarks: Mark[] = [];
  const units: Format['units'] = [];

  const columns = inputs.map((input, index): Column => {
    const { name, cells } = input;
    const draft = drafts[index];
    if (draft.kind === 'done') return draft.column;
    if (draft.kind === 'categories') return categoryColumn(input, options.asIs ?? false, findings);
    if (draft.kind === 'dates') {
      const order = dateOrderOf(input, draft.survey, options.dateOrder, orderOfFile, findings);
      if (!order) return { ...spelledColumn(name, spellingsOf(cells), isMissing), type: 'text' };
      const column = dateColumn(name, cells, draft.survey, order, findings);
      return options.asIs && !input.wanted ? { ...column, type: 'numeric' } : column;
    }
    const { column, decimal } = numberColumn(name, cells, draft.survey, clues, findings);
    const unit = draft.survey.units.find(Boolean);
    if (decimal) usedMarks.push(decimal);
    if (unit) units.push({ column: name, unit });
    return column;
  });

  const decimal = options.decimal ?? soleKey(usedMarks);
  const dateOrder = options.dateOrder ?? soleKey(orders);
  return {
    columns,
    format: {
      ...format,
      ...(decimal && { decimal }),
      ...(dateOrder && { dateOrder }),
      ...(units.length > 0 && { units }),
    },
    notices: findings.notices(),
  };
}
