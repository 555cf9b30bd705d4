import { COMMA, UNSPELLED, WORD, type Cells } from './cells';
import { isKnownUnit, parseNumber, type Mark, type ParsedNumber } from './numbers';
import { hasMoreValuesThan } from './spellings';
import { parseWords, tally, type ParsedWords } from './word-values';

/** With no more values than this, numbers beside a word may be levels, as in 0, 1, 2, 3+. */
const FEW_VALUES = 10;

/** What a column's cells say if they are taken for numbers. */
export interface NumberSurvey extends ParsedWords<ParsedNumber> {
  numberCells: number;
  /** The decimal marks that some cell proves, and the marks that some cell leaves in doubt, each with that cell. */
  proven: Map<Mark, string>;
  doubtful: Map<Mark, string>;
  /** Commonest first; "" stands for bare numbers. */
  units: string[];
}

/** In a format that stores numbers as numbers: whether a cell with this value is one, as opposed to a text. */
export type IsStored = ((value: number) => boolean) | undefined;

export function isDoubtful(style: number, value: number, isStored: IsStored): boolean {
  if (style !== 3 && style !== COMMA + 3) return false;
  return Math.abs(value) >= 1 && Math.abs(value) < 1000 && !(style === 3 && isStored?.(value));
}

/** Where no currency is shown, only its padding tells an accountant's zero from a mark of a missing cell. */
function parserOf({ words, wordCounts, paddedDashes }: Cells): (word: string) => ParsedNumber | null {
  if (paddedDashes === 0 || paddedDashes < wordCounts[words.indexOf('-')]) return parseNumber;
  return (word) => parseNumber(word === '-' ? '0' : word);
}

function surveyPlainNumbers(cells: Cells, survey: NumberSurvey, isStored: IsStored): void {
  const { styles, values, length } = cells;
  const seen = new Uint8Array(2 * WORD + 2);
  for (let row = 0; row < length; row++) {
    const style = styles[row];
    if (style === 0 || style === WORD) continue;
    const kind = 2 * style + (isDoubtful(style, values[row], isStored) ? 1 : 0);
    if (seen[kind]) continue;
    seen[kind] = 1;
    const mark = style < COMMA || style === UNSPELLED ? '.' : ',';
    const examples = kind % 2 === 1 ? survey.doubtful : survey.proven;
    if (!examples.has(mark)) examples.set(mark, cells.spellNumber(row));
  }
}

/** Null as soon as it is plain that the column is not numeric, unless it is `forced` to be. */
export function surveyNumbers(cells: Cells, forced: boolean, isStored: IsStored): NumberSurvey | null {
  const words = parseWords(cells, parserOf(cells), forced ? Infinity : cells.length / 2);
  if (!words) return null;
  const survey: NumberSurvey = {
    ...words,
    numberCells: cells.numberCells,
    proven: new Map(),
    doubtful: new Map(),
    units: [],
  };
  const isBare = (number: ParsedNumber | null) =>
    number !== null && (number.unit === '' || isKnownUnit(number.unit));
  const bareCells = words.parsed.reduce(
    (sum, number, code) => sum + (number?.unit === '' ? cells.wordCounts[code] : 0),
    cells.numberCells,
  );
  const unitCells = new Map<string, number>(cells.numberCells > 0 ? [['', cells.numberCells]] : []);
  words.parsed.forEach((number, code) => {
    if (!number) return;
    const [word, amount] = [cells.words[code], cells.wordCounts[code]];
    // Among bare numbers, "3 maybe" and "5k" are not 3 and 5.
    const isStray = bareCells > cells.length / 2 && !isBare(number);
    if (isStray || !Number.isFinite(number.value)) {
      tally(isStray ? survey.strays : survey.marks, word, amount);
      survey.parsed[code] = null;
      return;
    }
    survey.numberCells += amount;
    unitCells.set(number.unit, (unitCells.get(number.unit) ?? 0) + amount);
    if (number.decimal && !survey.proven.has(number.decimal)) survey.proven.set(number.decimal, word);
    if (number.doubtful && !survey.doubtful.has(number.doubtful)) survey.doubtful.set(number.doubtful, word);
  });
  survey.units = [...unitCells].sort((a, b) => b[1] - a[1]).map(([unit]) => unit);
  if (cells.numberCells > 0) surveyPlainNumbers(cells, survey, isStored);
  return survey;
}

export function hasManyValues(cells: Cells, survey: NumberSurvey): boolean {
  const inWords = new Set(survey.parsed.flatMap((number) => (number ? [number.value] : []))).size;
  return (
    inWords > FEW_VALUES ||
    hasMoreValuesThan(cells.values, FEW_VALUES - inWords, (row) => cells.styles[row] === WORD)
  );
}

/** Whether the words among the numbers are few enough to be slips or notes, and not categories. */
export function isMostlyNumbers(cells: Cells, survey: NumberSurvey): boolean {
  const { numberCells, strays } = survey;
  if (strays.cells === 0) return numberCells > 0 || survey.marks.cells === 0;
  const share = strays.cells / (numberCells + strays.cells);
  if (hasManyValues(cells, survey)) return share <= (strays.words.length <= 3 ? 0.5 : 0.1);
  if (strays.words.some((word) => /^none$/i.test(word))) return false;
  return share <= 0.01 || (strays.cells === 1 && share <= 1 / 3);
}

/** 5 kg beside 300 g, 5k beside 800, or 45% beside 0.45. */
export function hasMixedUnits(cells: Cells, { units }: NumberSurvey): boolean {
  const named = units.filter(Boolean);
  if (named.length !== 1 || units.length === 1) return named.length > 1;
  if (named[0] !== '%') return !isKnownUnit(named[0]);
  const bare = cells.values.filter((value, row) => cells.styles[row] !== WORD && value !== 0);
  return bare.length > 0 && bare.every((value) => Math.abs(value) <= 1);
}

/** A cell that shows whole numbers to be codes: it has a leading zero or too many digits, or is a ZIP+4. */
export function codeExample(cells: Cells, survey: NumberSurvey): string | undefined {
  if (survey.proven.size > 0 || survey.doubtful.size > 0) return undefined;
  const padded = cells.words.find((word) => /^0\d+$|^\d{5}-\d{4}$/.test(word));
  if (padded) return padded;
  const isLong = (word: string) => /^\d{16,}$/.test(word);
  const longCells = cells.words.reduce(
    (sum, word, code) => sum + (isLong(word) ? cells.wordCounts[code] : 0),
    0,
  );
  return longCells > survey.numberCells / 2 ? cells.words.find(isLong) : undefined;
}
