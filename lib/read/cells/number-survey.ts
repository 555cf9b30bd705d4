import { COMMA, UNSPELLED, WORD, type Cells } from './cells';
import { isKnownUnit, parseNumber, type Mark, type ParsedNumber } from './numbers';
import type { Parser } from './shapes';
import { hasMoreValuesThan } from './spellings';
import { FEW_STRAYS, parseWords, tally, type ParsedWords } from './word-values';

/** With no more values than this, numbers beside a word may be levels, as in 0, 1, 2, 3+. */
const FEW_VALUES = 10;

/** The words that are written alike: in one unit, and saying the same about the marks. */
interface Kind extends Omit<ParsedNumber, 'value'> {
  isFinite: boolean;
  example: string;
  cells: number;
}

/** What a column's cells say if they are taken for numbers. */
export interface NumberSurvey extends ParsedWords {
  /** Each word's value, with a doubtful mark read as the decimal mark. NaN for one that is no number. */
  values: Float64Array;
  doubtAt(code: number): Mark | null;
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
function parserOf({ words, paddedDashes }: Cells): Parser<ParsedNumber> {
  if (paddedDashes === 0 || paddedDashes < words.cellsWhere((word) => word === '-')) return parseNumber;
  return (text, start, end) =>
    text.slice(start, end) === '-' ? parseNumber('0') : parseNumber(text, start, end);
}

const markOf = (style: number): Mark => (style < COMMA || style === UNSPELLED ? '.' : ',');

function surveyPlainNumbers(cells: Cells, survey: NumberSurvey, isStored: IsStored): void {
  const { styles, values, length, plainStyles } = cells;
  // The search ends once each mark has proved, and left in doubt, all that its styles can.
  const commas = plainStyles >>> COMMA;
  const points = (plainStyles & ((1 << COMMA) - 2)) | Math.sign(cells.unspelledCells);
  let unfound = Math.sign(points) + ((points >> 3) & 1) + Math.sign(commas) + ((commas >> 3) & 1);
  const found = new Uint8Array(4);
  for (let row = 0; row < length && unfound > 0; row++) {
    const style = styles[row];
    if (style === 0 || style === WORD) continue;
    const inDoubt = isDoubtful(style, values[row], isStored);
    const kind = (markOf(style) === '.' ? 0 : 2) + (inDoubt ? 1 : 0);
    if (found[kind]) continue;
    found[kind] = 1;
    unfound--;
    const examples = inDoubt ? survey.doubtful : survey.proven;
    if (!examples.has(markOf(style))) examples.set(markOf(style), cells.spellNumber(row));
  }
}

/** Each word's value and kind. The kinds are in order of first appearance, and one that overflows has a kind apart. */
function readWords(cells: Cells, forced: boolean) {
  const parse = parserOf(cells);
  const values = new Float64Array(cells.words.length);
  const kindOf = new Int32Array(cells.words.length);
  const kinds: Kind[] = [];
  const byUnit = new Map<string, number[]>();
  const markCode = (mark: Mark | null) => (mark === null ? 0 : mark === '.' ? 1 : 2);
  const take = (code: number) => {
    const number = cells.words.read(code, parse);
    values[code] = number ? number.value : NaN;
    kindOf[code] = -1;
    if (!number) return false;
    const { decimal, doubtful, unit } = number;
    const isFinite = Number.isFinite(number.value);
    let known = byUnit.get(unit);
    if (!known) byUnit.set(unit, (known = []));
    const key = 3 * markCode(decimal) + markCode(doubtful) + (isFinite ? 0 : 9);
    known[key] ??=
      kinds.push({ decimal, doubtful, unit, isFinite, example: cells.words.at(code), cells: 0 }) - 1;
    kinds[(kindOf[code] = known[key])].cells += cells.words.cellsAt(code);
    return true;
  };
  const words = parseWords(cells, take, forced ? Infinity : cells.length / 2);
  return words && { words, values, kinds, kindOf };
}

/** Null as soon as it is plain that the column is not numeric, unless it is `forced` to be. */
export function surveyNumbers(cells: Cells, forced: boolean, isStored: IsStored): NumberSurvey | null {
  const read = readWords(cells, forced);
  if (!read) return null;
  const { words, values, kinds, kindOf } = read;
  const survey: NumberSurvey = {
    ...words,
    values,
    doubtAt: (code) => (kindOf[code] < 0 ? null : kinds[kindOf[code]].doubtful),
    numberCells: cells.numberCells,
    proven: new Map(),
    doubtful: new Map(),
    units: [],
  };
  const bareCells = kinds.reduce((sum, kind) => sum + (kind.unit === '' ? kind.cells : 0), cells.numberCells);
  const unitCells = new Map<string, number>(cells.numberCells > 0 ? [['', cells.numberCells]] : []);
  const refusals = kinds.map(({ unit, decimal, doubtful, isFinite, example, cells: amount }) => {
    // Among bare numbers, "3 maybe" and "5k" are not 3 and 5.
    if (bareCells > cells.length / 2 && unit !== '' && !isKnownUnit(unit)) return survey.strays;
    if (!isFinite) return survey.marks;
    survey.numberCells += amount;
    unitCells.set(unit, (unitCells.get(unit) ?? 0) + amount);
    if (decimal && !survey.proven.has(decimal)) survey.proven.set(decimal, example);
    if (doubtful && !survey.doubtful.has(doubtful)) survey.doubtful.set(doubtful, example);
    return null;
  });
  if (refusals.some(Boolean)) {
    kindOf.forEach((kind, code) => {
      const refusal = kind >= 0 && refusals[kind];
      if (!refusal) return;
      tally(refusal, cells.words.at(code), cells.words.cellsAt(code));
      values[code] = NaN;
    });
  }
  survey.units = [...unitCells].sort((a, b) => b[1] - a[1]).map(([unit]) => unit);
  surveyPlainNumbers(cells, survey, isStored);
  return survey;
}

export function hasManyValues(cells: Cells, survey: NumberSurvey): boolean {
  if (hasMoreValuesThan(survey.values, FEW_VALUES)) return true;
  const inWords = new Set(survey.values.filter((value) => !Number.isNaN(value))).size;
  return hasMoreValuesThan(cells.values, FEW_VALUES - inWords, (row) => cells.styles[row] === WORD);
}

/** Whether the words among the numbers are few enough to be slips or notes, and not categories. */
export function isMostlyNumbers(cells: Cells, survey: NumberSurvey): boolean {
  const { numberCells, strays } = survey;
  if (strays.cells === 0) return numberCells > 0 || survey.marks.cells === 0;
  const share = strays.cells / (numberCells + strays.cells);
  if (hasManyValues(cells, survey)) return share <= (strays.words.size <= FEW_STRAYS ? 0.5 : 0.1);
  if ([...strays.words].some((word) => /^none$/i.test(word))) return false;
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
  const longCells = cells.words.cellsWhere(isLong);
  return longCells > survey.numberCells / 2 ? cells.words.find(isLong) : undefined;
}
