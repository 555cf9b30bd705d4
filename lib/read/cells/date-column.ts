import { InputError } from '@/lib/core/errors';
import { quote, quoteSome } from '@/lib/core/wording';
import type { FormatSettings, NumberColumn } from '@/lib/table/types';
import { WORD, type Cells } from './cells';
import { dateCountOf, longNumber, type DateCount } from './counted-dates';
import { parseDate } from './dates';
import type { Findings } from './findings';
import { soleKey } from './number-column';
import { fillWords, parseWords, reportGaps, tally, type ParsedWords } from './word-values';

export type DateOrder = NonNullable<FormatSettings['dateOrder']>;

/** What a column's cells say if they are taken for dates. */
export interface DateSurvey extends ParsedWords {
  /** Each word's day under each order, or NaN. A word that is valid in one order only has that day under both. */
  days: Record<DateOrder, Float64Array>;
  /** The orders that some cell proves, each with that cell. */
  proven: Map<DateOrder, string>;
  /** A cell that is another date in each order. */
  doubtful: string | undefined;
  /** How the cells that are plain numbers stand for dates, if they do. */
  count: DateCount | undefined;
}

/** Null unless nearly all the known cells are dates, or the column is `forced` to be. */
export function surveyDates(name: string, cells: Cells, forced: boolean): DateSurvey | null {
  const count = dateCountOf(name, cells, forced);
  if (!forced && !count && cells.numberCells > cells.length / 2) return null;
  const parseCounted = (word: string) => {
    const days = count?.toDays(longNumber(word) ?? NaN) ?? NaN;
    return Number.isNaN(days) ? parseDate(word) : { dmy: days, mdy: days };
  };
  const days = { dmy: new Float64Array(cells.words.length), mdy: new Float64Array(cells.words.length) };
  const proven: DateSurvey['proven'] = new Map();
  let doubtful: string | undefined;
  const take = (code: number) => {
    const date = count ? parseCounted(cells.words.next(code)) : cells.words.read(code, parseDate);
    if (date === null) {
      days.dmy[code] = days.mdy[code] = NaN;
      return false;
    }
    const order = Number.isNaN(date.mdy) ? 'dmy' : Number.isNaN(date.dmy) ? 'mdy' : null;
    days.dmy[code] = order === 'mdy' ? date.mdy : date.dmy;
    days.mdy[code] = order === 'dmy' ? date.dmy : date.mdy;
    if (order && !proven.has(order)) proven.set(order, cells.words.at(code));
    if (!order && date.dmy !== date.mdy) doubtful ??= cells.words.at(code);
    return true;
  };
  const words = parseWords(cells, take, forced ? Infinity : cells.length / 2);
  if (!words) return null;
  if (count) words.parsedCells += cells.numberCells;
  else if (cells.numberCells > 0) {
    const row = cells.styles.findIndex((style) => style !== WORD);
    tally(words.strays, cells.spellNumber(row), cells.numberCells);
  }
  const { parsedCells, strays } = words;
  if (!forced && (parsedCells < Math.max(1, 2 * strays.cells) || strays.cells > Math.max(1, parsedCells / 9)))
    return null;
  return { ...words, days, proven, doubtful, count };
}

export function dateColumn(
  name: string,
  cells: Cells,
  survey: DateSurvey,
  order: DateOrder,
  findings: Findings,
): NumberColumn {
  reportGaps(name, survey, findings);
  const { count } = survey;
  if (count) findings.add('counted-dates', name, count.description);
  const column = fillWords(
    name,
    'date',
    cells,
    count ? cells.values.map(count.toDays) : new Float64Array(cells.length).fill(NaN),
    survey.days[order],
  );
  return { ...column, missing: column.missing + (count ? 0 : cells.numberCells) };
}

/** Null where the order of day and month stays in doubt and the user has not asked for dates. */
export function dateOrderOf(
  { name, wanted }: { name: string; wanted?: unknown },
  { proven, doubtful }: DateSurvey,
  chosen: DateOrder | undefined,
  ofFile: DateOrder | undefined,
  findings: Findings,
): DateOrder | null {
  const own = soleKey(proven.keys());
  if (chosen && own && own !== chosen && doubtful) {
    throw new InputError(
      'wrong-date-order',
      `${quote(proven.get(own) ?? '')} in ${quote(name)} is no date in the order ${chosen}. Change the date order to ${own}, or leave it unset.`,
      ['dateOrder'],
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
      `${quote(doubtful)} in ${quote(name)} may have the day or the month first. Set the date order.`,
      ['dateOrder'],
    );
  }
  findings.add('ambiguous-dates', name, quoteSome([doubtful, ...proven.values()]));
  return null;
}
