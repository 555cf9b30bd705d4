import Papa from 'papaparse';
import { InputError } from '@/lib/core/errors';
import { commonest, isBlank, type Row } from '../../grid';
import { dropLines } from './lines';

export interface Dialect {
  delimiter: string;
  /** How a quote is written inside quotes. With `none`, quotes are ordinary characters. */
  quoting: 'doubled' | 'backslash' | 'none';
}

export interface Split {
  rows: Row[];
  /** The text of a last row whose quote is still open. */
  rest: string;
  /** The first row with text after a closing quote. */
  misquotedRow: number | null;
}

const SCORED_LINES = 100;
const SCORED_LENGTH = 500_000;
const WORD = /"[^"]*(?:""[^"]*)*"(?![^ \t])|[^ \t]+/g;

function splitAtSpaces(line: string): Row {
  const words = line.match(WORD) ?? [''];
  if (!line.includes('"')) return words;
  return words.map((word) => (/^".*"$/.test(word) ? word.slice(1, -1).replaceAll('""', '"') : word));
}

/** papaparse takes a quote as one only straight after the separator, but people type `a, "b, c"`. */
function closeUpQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "') || (!text.includes(`${delimiter} "`) && !text.includes('  "'))) return text;
  const separator = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const quotedCell = new RegExp(
    `(^|${separator}) *("[^"]*(?:""[^"]*)*(?:"(?= *(?:${separator}|$))|$(?![^])))`,
    'gm',
  );
  return text.replace(quotedCell, '$1$2');
}

/** `text` starts at the start of a row and ends with a line break. */
export function splitRows(text: string, { delimiter, quoting }: Dialect): Split {
  if (delimiter === ' ') {
    return { rows: text.split('\n').slice(0, -1).map(splitAtSpaces), rest: '', misquotedRow: null };
  }
  const quoted = quoting !== 'none' && text.includes('"');
  const input = quoted && quoting === 'doubled' ? closeUpQuotes(text, delimiter) : text;
  const escapeChar = quoting === 'backslash' ? '\\' : '"';
  const parser = new Papa.Parser({ delimiter, newline: '\n', escapeChar, fastMode: !quoted });
  const { data, errors, meta }: Papa.ParseResult<Row> = parser.parse(input, 0, true);
  return { rows: data, rest: input.slice(meta.cursor), misquotedRow: errors[0]?.row ?? null };
}

interface Fit {
  dialect: Dialect;
  width: number;
  /** The share of the rows that have that width. */
  share: number;
}

/** The likeliest first. Programs that write tabs or bars often do not quote at all. */
function quotingsWith(delimiter: string): Dialect['quoting'][] {
  return '\t|'.includes(delimiter) ? ['doubled', 'backslash', 'none'] : ['doubled', 'backslash'];
}

/** What to try when a line does not fit `dialect`. */
export function nextQuoting({ delimiter, quoting }: Dialect): Dialect | null {
  const quotings = quotingsWith(delimiter);
  const next = quotings.at(quotings.indexOf(quoting) + 1);
  return next ? { delimiter, quoting: next } : null;
}

function fittingQuoting(sample: string, delimiter: string): Dialect['quoting'] | undefined {
  return quotingsWith(delimiter).find(
    (quoting) => splitRows(sample, { delimiter, quoting }).misquotedRow === null,
  );
}

function fitOf(sample: string, delimiter: string): Fit {
  const quoting = fittingQuoting(sample, delimiter);
  const dialect = { delimiter, quoting: quoting ?? 'doubled' };
  const rows = splitRows(sample, dialect).rows.filter((row) => !row.every(isBlank));
  const uncommented = rows.filter((row) => !row[0].startsWith('#'));
  const lengths = (uncommented.length > 1 ? uncommented : rows).map((row) => row.length);
  const { value, share } = commonest(lengths.filter((length) => length > 1));
  const matching = share * lengths.filter((length) => length > 1).length;
  return { dialect, width: value, share: matching / Math.max(1, lengths.length) / (quoting ? 1 : 2) };
}

/** The separator that cuts the most rows into one number of cells. */
function guessDialect(sample: string): Dialect {
  const [comma, ...others] = [',', '\t', ';', '|'].map((delimiter) => fitOf(sample, delimiter));
  const commasMayBeDecimal = !/(?<!\d),|,(?!\d)|,\d+,\d/.test(sample);
  // On a tie, commas are the likeliest to be part of the cells, and tabs the least.
  const rank = (fit: Fit) => {
    if (fit === comma) return commasMayBeDecimal ? 0 : fit.width - 0.5;
    return fit.dialect.delimiter === '\t' ? Number.MAX_VALUE : fit.width;
  };
  const [best] = [comma, ...others.filter(({ share }) => share > 0)].sort(
    (a, b) => b.share - a.share || rank(b) - rank(a),
  );
  if (best.share === 1 && (best !== comma || !commasMayBeDecimal)) return best.dialect;

  // Spaces also occur inside cells, so they separate only where nothing else plausibly does.
  const spaces = fitOf(sample, ' ');
  const mayYield = best.share < 0.3 || (best === comma && commasMayBeDecimal);
  // A title of as many words as there are columns would fit too.
  const hasTitle = /^[^\t\n]+\n\n/.test(sample);
  const alignedByTabs = best.dialect.delimiter === '\t' && spaces.share === 1 && !hasTitle;
  const wins = alignedByTabs || (mayYield && spaces.share > 0.6 && spaces.share >= best.share);
  return wins ? spaces.dialect : best.dialect;
}

/** Excel's way to name the separator, on a line of its own. */
export function declaredDelimiter(sample: string): string | undefined {
  return /^"?sep=([^\n"])"?[,;\t ]*\n/i.exec(sample)?.[1];
}

export function chooseDialect(sample: string, delimiter: string | undefined): Dialect {
  if (delimiter !== undefined && (delimiter.length !== 1 || Papa.BAD_DELIMITERS.includes(delimiter))) {
    throw new InputError(
      'bad-delimiter',
      'The separator must be one character, and not a quote or a line break.',
      ['delimiter'],
    );
  }
  const enough = sample.length - dropLines(sample, SCORED_LINES).length;
  const scored = sample.slice(0, Math.min(enough, sample.indexOf('\n', SCORED_LENGTH) + 1 || enough));
  const chosen = delimiter ?? guessDialect(scored).delimiter;
  return {
    delimiter: chosen,
    quoting: (sample.includes('"') && fittingQuoting(sample, chosen)) || 'doubled',
  };
}
