import { quote } from '@/lib/core/wording';
import type { Format, NumberColumn } from '@/lib/table/types';
import { WORD, type Cells } from './cells';
import type { Findings } from './findings';
import { parseTime, type ParsedTime } from './times';
import { fillWords, parseWords, reportGaps, tally, type ParsedWords } from './word-values';

export type ShortTime = NonNullable<Format['times']>[number]['short'];

/** What a column's cells say if they are taken for clock times or durations. */
export interface TimeSurvey extends ParsedWords {
  /** For each word. */
  parsed: (ParsedTime | null)[];
  short: ShortTime;
}

/** 59:30 beside 1:02:10 or 9:58.4 is minutes and seconds: read as hours, it would dwarf the cells that say what they are. */
function shortTimeOf(parsed: (ParsedTime | null)[]): ShortTime {
  const longest = { short: 0, long: 0, single: 0 };
  for (const time of parsed) if (time) longest[time.form] = Math.max(longest[time.form], time.hours);
  return longest.long > 0 && longest.short > 4 * longest.long && longest.short < 100 ? 'm:ss' : 'h:mm';
}

/** Null unless nearly all the known cells are times, or `learned` says how the training file's were read. */
export function surveyTimes(cells: Cells, learned?: ShortTime): TimeSurvey | null {
  if (!learned && cells.numberCells > cells.length / 2) return null;
  const parsed: TimeSurvey['parsed'] = [];
  const take = (code: number) => (parsed[code] = parseTime(cells.words.next(code))) !== null;
  const words = parseWords(cells, take, learned ? Infinity : cells.length / 2);
  if (!words) return null;
  // A bare number has no unit, so only 0 can be read.
  for (let row = 0, left = cells.numberCells; left > 0; row++) {
    if (cells.styles[row] === WORD) continue;
    left--;
    if (cells.values[row] === 0) continue;
    if (words.strays.words.size > 5) words.strays.cells++;
    else tally(words.strays, cells.spellNumber(row), 1);
  }
  if (learned) return { ...words, parsed, short: learned };
  // 45 m and 3 days are numbers with a unit.
  const isEvident = parsed.some((time) => time && time.form !== 'single');
  const { parsedCells, strays } = words;
  const areFew = strays.cells <= Math.max(1, parsedCells / 9) && parsedCells >= 2 * strays.cells;
  return isEvident && areFew ? { ...words, parsed, short: shortTimeOf(parsed) } : null;
}

export function timeColumn(name: string, cells: Cells, survey: TimeSurvey, findings: Findings): NumberColumn {
  const hours = survey.parsed.map((time) =>
    time ? time.hours / (time.form === 'short' && survey.short === 'm:ss' ? 60 : 1) : NaN,
  );
  reportGaps(name, survey, findings);
  const example = hours.findIndex((value) => !Number.isNaN(value));
  if (example >= 0)
    findings.add('times', name, `${quote(cells.words.at(example))} as ${+hours[example].toPrecision(4)}`);
  const values = cells.values.map((value, row) => (value === 0 && cells.styles[row] !== WORD ? 0 : NaN));
  const column = fillWords(name, 'numeric', cells, values, hours);
  return { ...column, missing: values.reduce((count, value) => count + Number(Number.isNaN(value)), 0) };
}
