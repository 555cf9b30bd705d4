// What each column is by its own cells, before the rest of the file has settled its doubts.
import { InputError } from '@/lib/core/errors';
import { quote, quoteSome } from '@/lib/core/wording';
import type { Column } from '@/lib/table/types';
import type { TypingOptions, UntypedColumn } from './columns';
import { surveyDates, type DateSurvey } from './date-column';
import { listExample, versionExample } from './false-numbers';
import type { Findings } from './findings';
import { strictNumberColumn } from './number-column';
import {
  codeExample,
  hasManyValues,
  hasMixedUnits,
  isMostlyNumbers,
  surveyNumbers,
  type NumberSurvey,
} from './number-survey';
import { isKnownUnit } from './numbers';
import { surveyTimes, type TimeSurvey } from './time-column';

export type Draft =
  | { kind: 'numbers'; survey: NumberSurvey }
  | { kind: 'dates'; survey: DateSurvey }
  | { kind: 'times'; survey: TimeSurvey }
  | { kind: 'done'; column: Column }
  /** `explained` if a notice says why they are not numbers. */
  | { kind: 'categories'; explained?: boolean };

function wrongType(name: string, what: string, found: Iterable<string>): InputError {
  return new InputError(
    'wrong-type',
    `${quote(name)} should hold ${what}, but it has ${quoteSome([...found])}. Correct the cells, or set another type.`,
    ['types'],
  );
}

const unitsOf = ({ units }: NumberSurvey) => units.map((unit) => unit || 'no unit');

function draftAsDates({ name, cells }: UntypedColumn): Draft {
  const dates = surveyDates(name, cells, true);
  if (dates && (dates.parsedCells > 0 || dates.strays.cells === 0)) return { kind: 'dates', survey: dates };
  throw wrongType(name, 'dates such as 2024-01-31', dates?.strays.words ?? []);
}

function draftAsNumbers({ name, cells, isStored }: UntypedColumn, { precedent }: TypingOptions): Draft {
  const learned = precedent?.times?.find(({ column }) => column === name)?.short;
  const times = learned || !precedent ? surveyTimes(cells, learned) : null;
  if (times?.parsedCells === 0 && times.strays.cells > 0)
    throw wrongType(name, 'times such as 17:30', times.strays.words);
  if (times) return { kind: 'times', survey: times };
  const numbers = surveyNumbers(cells, true, isStored);
  if (!numbers || (numbers.numberCells === 0 && numbers.strays.cells > 0))
    throw wrongType(name, 'numbers', numbers?.strays.words ?? []);
  if (hasMixedUnits(cells, numbers)) throw wrongType(name, 'numbers in one unit', unitsOf(numbers));
  return { kind: 'numbers', survey: numbers };
}

function draftAsItIs({ name, cells, isStored }: UntypedColumn, { decimal }: TypingOptions): Draft {
  const column = strictNumberColumn(name, cells);
  if (column) return { kind: 'done', column };
  const survey = decimal ? surveyNumbers(cells, false, isStored) : null;
  const isNumeric =
    survey && survey.strays.cells === 0 && survey.units.join() === '' && survey.numberCells > 0;
  return isNumeric ? { kind: 'numbers', survey } : { kind: 'categories' };
}

function guess({ name, cells, isStored }: UntypedColumn, commasAreOdd: boolean, findings: Findings): Draft {
  const dates = surveyDates(name, cells, false);
  if (dates) return { kind: 'dates', survey: dates };
  const times = surveyTimes(cells);
  if (times) return { kind: 'times', survey: times };
  const numbers = surveyNumbers(cells, false, isStored);
  if (!numbers || !isMostlyNumbers(cells, numbers)) return { kind: 'categories' };

  const code = codeExample(cells, numbers) ?? (numbers.proven.has('.') ? versionExample(cells) : undefined);
  const list = numbers.proven.has(',') ? listExample(cells, commasAreOdd) : undefined;
  if (code) findings.add('codes', name, quote(code));
  else if (list) findings.add('lists', name, quote(list));
  else if (!hasMixedUnits(cells, numbers)) return { kind: 'numbers', survey: numbers };
  else if (numbers.units.some((unit) => unit === '' || isKnownUnit(unit)) && hasManyValues(cells, numbers))
    findings.add('mixed-units', name, quoteSome(unitsOf(numbers)));
  else return { kind: 'categories' };
  return { kind: 'categories', explained: true };
}

/** @param commasAreOdd Whether a decimal comma would be out of place in this file. */
export function draftOf(
  input: UntypedColumn,
  options: TypingOptions,
  commasAreOdd: boolean,
  findings: Findings,
): Draft {
  const type = input.wanted?.type ?? input.declared?.type;
  if (type === 'date') return draftAsDates(input);
  if (type === 'numeric') return draftAsNumbers(input, options);
  if (type !== undefined && type !== 'string') return { kind: 'categories' };
  return options.asIs ? draftAsItIs(input, options) : guess(input, commasAreOdd, findings);
}
