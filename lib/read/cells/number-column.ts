import { InputError } from '@/lib/core/errors';
import type { Format, NumberColumn } from '@/lib/table/types';
import { COMMA, UNSPELLED, WORD, type Cells } from './cells';
import type { Findings } from './findings';
import { isUsualMissing } from './missing';
import { isDoubtful, type IsStored, type NumberSurvey } from './number-survey';
import { asThousands, BARE_NUMBER, type Mark } from './numbers';
import { fillWords, reportGaps } from './word-values';
import { quote } from '@/lib/core/wording';

/** What can settle whether 1,234 is about one or about a thousand, beyond the column itself. */
export interface DecimalClues {
  chosen: Mark | undefined;
  /** The mark that the file's numeric columns prove, if they agree. */
  ofFile: Mark | undefined;
  format: Format;
}

export function soleKey<T>(keys: Iterable<T>): T | undefined {
  const distinct = [...new Set(keys)];
  return distinct.length === 1 ? distinct[0] : undefined;
}

/** The decimal mark that cells prove. Stored numbers come with a point, so beside them a comma speaks for the text cells. */
export function provenMark(marks: Iterable<Mark>, { kind }: Format): Mark | undefined {
  const all = [...marks];
  return kind !== 'delimited' && all.includes(',') ? ',' : soleKey(all);
}

/** 955 beside 1.169, in a column where every point has three digits after it, is how thousands look. */
function hasWholeHundreds({ values, styles }: Cells, survey: NumberSurvey): boolean {
  const isHundreds = (value: number) => Math.abs(value) >= 100 && Math.abs(value) < 1000;
  return (
    values.some((value, row) => styles[row] === 0 && isHundreds(value)) ||
    survey.values.some((value, code) => !survey.doubtAt(code) && isHundreds(value))
  );
}

function isDecimalMark(
  name: string,
  mark: Mark,
  cells: Cells,
  survey: NumberSurvey,
  { chosen, ofFile, format }: DecimalClues,
): boolean {
  const decimal = chosen ?? provenMark(survey.proven.keys(), format);
  if (decimal) return mark === decimal;
  const isUnproven = survey.proven.size === 0;
  if (isUnproven && ofFile) return mark === ofFile;
  // Programs that separate with commas write decimal points, and those that use semicolons may write either.
  if (mark === ',' && isUnproven && format.delimiter === ',') return false;
  const pointIsLikely = format.delimiter === ',' || (format.delimiter !== ';' && !survey.doubtful.has(','));
  if (mark === '.' && pointIsLikely && !(isUnproven && hasWholeHundreds(cells, survey))) return true;
  const example = survey.doubtful.get(mark) ?? '';
  throw new InputError(
    'ambiguous-number',
    `${quote(example)} in ${quote(name)} can be read in two ways, as the ${mark === '.' ? 'point' : 'comma'} may mark decimals or thousands. ` +
      'Set the decimal mark.',
    ['decimal'],
  );
}

/** The column, and the decimal mark that it was read with if it has any marks. */
export function numberColumn(
  { name, cells, isStored }: { name: string; cells: Cells; isStored?: IsStored },
  survey: NumberSurvey,
  clues: DecimalClues,
  findings: Findings,
): { column: NumberColumn; decimal: Mark | undefined } {
  const doubtful = [...survey.doubtful.keys()];
  const thousands = doubtful.filter((mark) => !isDecimalMark(name, mark, cells, survey, clues));
  let { values } = cells;
  let wordValues = survey.values;
  if (thousands.length > 0) {
    const groups = (style: number) => thousands.includes(style < COMMA ? '.' : ',');
    values = values.map((value, row) =>
      isDoubtful(cells.styles[row], value, isStored) && groups(cells.styles[row])
        ? asThousands(value)
        : value,
    );
    wordValues = wordValues.map((value, code) => {
      const mark = survey.doubtAt(code);
      return mark && thousands.includes(mark) ? asThousands(value) : value;
    });
  }

  reportGaps(name, survey, findings);
  const unit = survey.units.find(Boolean);
  if (unit) findings.add('units', name, quote(unit));
  const guessed = thousands[0] ?? (survey.doubtful.has(',') ? ',' : undefined);
  const example = guessed ? survey.doubtful.get(guessed) : survey.proven.get(',');
  if (example && !clues.chosen) {
    const plain = example.replace(/[^\d.,]/g, '');
    const meaning =
      thousands.length > 0 ? plain.replace(/\D/g, '') : plain.replaceAll('.', '').replace(',', '.');
    findings.add('number-marks', name, `${quote(example)} as ${example.includes('-') ? '-' : ''}${meaning}`);
  }
  const implied = doubtful.map((mark) => (thousands.includes(mark) === (mark === '.') ? ',' : '.'));
  return {
    column: fillWords(name, 'numeric', cells, values, wordValues),
    decimal: provenMark(survey.proven.keys(), clues.format) ?? implied[0],
  };
}

/** Numeric only if every cell is missing or a number as programs write them, which is pandas' rule. */
export function strictNumberColumn(name: string, cells: Cells): NumberColumn | null {
  const isNumber = (word: string) => BARE_NUMBER.test(word) || /^[+-]?inf(inity)?$/i.test(word);
  if (!cells.words.every((word) => isUsualMissing(word) || isNumber(word))) return null;
  if (cells.styles.some((style) => style > COMMA && style !== UNSPELLED && style !== WORD)) return null;
  return fillWords(
    name,
    'numeric',
    cells,
    cells.values,
    Array.from({ length: cells.words.length }, (_, code) => Number(cells.words.next(code) || NaN)),
  );
}
