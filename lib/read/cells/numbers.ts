import { byShape, type Reader } from './shapes';

export type Mark = '.' | ',';

export interface ParsedNumber {
  /** With a doubtful mark read as the decimal mark. */
  value: number;
  /** The decimal mark that the spelling proves. */
  decimal: Mark | null;
  /** A mark that may be decimal or may group thousands, as in 1,234. */
  doubtful: Mark | null;
  /** The currency or unit, or "" for a bare number. */
  unit: string;
}

/** A number as programs write it. */
export const BARE_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

const LONGEST_NUMBER = 400;
/** Up to here, digits divided by a power of ten give the nearest double, and toFixed gives them back. */
export const EXACT_DIGITS = 15;
/** All its digits are the number's own: none is in an exponent or a unit. */
const ONE_RUN = /^\D*\d[\d\s.,'’]*(?:[^\d\s.,'’]\D*)?$/;
const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL|Rs\.?|kr\.?))`;
const PARTS = new RegExp(
  String.raw`^([+-])? ?(${CURRENCY})? ?([+-])?([.,]?\d(?:[\d.,' ]*\d)?\.?)([eE][+-]?\d+)?(-)?( ?)([\p{L}\p{Sc}%‰°][\p{L}\p{Sc}%°/^23.]{0,14})?$`,
  'u',
);
const ANY_CURRENCY = String.raw`${CURRENCY}|zł|Kč`;
/** Accountants put a negative amount in brackets and a dash for zero, with the currency inside or outside. */
const BRACKETED = new RegExp(String.raw`^(${ANY_CURRENCY})? ?\( ?([^()]+?) ?\) ?(${ANY_CURRENCY}|%)?$`, 'u');
const DASH_FOR_ZERO = new RegExp(String.raw`^(?:(${ANY_CURRENCY}) ?-|- ?(${ANY_CURRENCY}))$`, 'u');
const KNOWN_UNIT = new RegExp(
  `^(?:${CURRENCY}|[%‰°]|°[CF]|[kcmμn]?m[23]?|[kmμ]?g|[mdc][lL]|lbs?|oz|ft|in|mi|ha|sqft|cc|[mμn]?s|sec|mins?|h|hrs?|` +
    String.raw`(?:second|minute|hour|day|week|month|year|yr|mile)s?|mph|km/h|kmpl|mpg|m/s|[kMG]?Hz|[kM]?Wh?|b?hp|rpm|bpm|mmHg|[hkM]?Pa|psi|bar|` +
    String.raw`k?cal|k?J|[kKMGT]B|dB|ppm|mAh|[mμ]?(?:g|mol)/[dm]?[lL]|zł|Kč)$`,
  'u',
);
const MULTIPLIER = /^(?:[kKM]|bn)$/;
/** In threes, or in India's twos and a last three. */
const GROUPED = /^[1-9]\d{0,2}(?:([.,' ])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})$/;

export function isKnownUnit(unit: string): boolean {
  return KNOWN_UNIT.test(unit.normalize('NFKC'));
}

function readDigits(digits: string): (Pick<ParsedNumber, 'decimal' | 'doubtful'> & { plain: string }) | null {
  if (/^\d+$/.test(digits)) return { plain: digits, decimal: null, doubtful: null };
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) {
    return { plain: digits.replace(',', '.'), decimal: null, doubtful: digits.includes(',') ? ',' : '.' };
  }
  if (GROUPED.test(digits)) {
    const decimal = digits.includes(',') ? '.' : digits.includes('.') ? ',' : null;
    return { plain: digits.replace(/\D/g, ''), decimal, doubtful: null };
  }
  const at = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
  if (at < 0) return null;
  const [whole, mark, fraction] = [digits.slice(0, at), digits[at] as Mark, digits.slice(at + 1)];
  const wholeIsValid = /^\d*$/.test(whole) || (GROUPED.test(whole) && !whole.includes(mark));
  if (!wholeIsValid || !/^\d*$/.test(fraction)) return null;
  return {
    plain: `${whole.replace(/\D/g, '')}.${fraction}`,
    decimal: fraction ? mark : null,
    doubtful: null,
  };
}

function parseDashForZero(text: string): ParsedNumber | null {
  const parts = DASH_FOR_ZERO.exec(text);
  return parts && { value: 0, decimal: null, doubtful: null, unit: parts[1] ?? parts[2] };
}

function parseSpelling(cell: string): ParsedNumber | null {
  if (!/[\d０-９]/.test(cell)) return /[-−–]/.test(cell) ? parseDashForZero(tidyNumber(cell)) : null;
  let text = /^[!-~]*$/.test(cell) ? cell : tidyNumber(cell);
  const brackets = text.includes('(') ? BRACKETED.exec(text) : null;
  const bracketed = brackets !== null;
  if (brackets) text = `${brackets[1] ?? ''}${brackets[2]}${brackets[3] ?? ''}`;
  const parts = PARTS.exec(text);
  if (!parts) return null;
  const [, outerSign, currency = '', innerSign, digits, exponent = '', trailingMinus, gap, suffix = ''] =
    parts;
  const signs = [outerSign, innerSign, trailingMinus, bracketed && '-'].filter(Boolean);
  // 4WD and 12B are codes.
  const isCode = suffix && !gap && !KNOWN_UNIT.test(suffix) && !MULTIPLIER.test(suffix);
  const read = signs.length > 1 || isCode ? null : readDigits(digits);
  if (!read) return null;
  return {
    value: Number(`${signs[0] || ''}${read.plain}${exponent}`),
    decimal: exponent ? (read.decimal ?? read.doubtful) : read.decimal,
    doubtful: exponent ? null : read.doubtful,
    unit: `${currency} ${suffix.replace(/(?<=\p{L}{3}|hr|yr|lb)s$/u, '')}`.trim(),
  };
}

const digitsOf = (text: string) => text.replace(/\D/g, '');

const readSpelling: Reader<ParsedNumber> = ({ spelling }) => parseSpelling(spelling);

/** Where the value is the digits over a power of ten, one spelling shows which for all of its shape. */
function readerOf(example: string): Reader<ParsedNumber> | null {
  if (!ONE_RUN.test(example)) return readSpelling;
  const ones = example.replace(/\d/g, '1');
  const digits = digitsOf(ones);
  if (digits.length > EXACT_DIGITS || digitsOf(ones.normalize('NFKC')) !== digits) return readSpelling;
  const first = ones.indexOf('1');
  // A zero in front rules out thousands marks.
  const [usual, padded] = [parseSpelling(ones), parseSpelling(ones.replace('1', '0'))];
  if (!usual) return null;
  const divisor = Math.round(Number(digits) / usual.value);
  const { length } = example;
  return (cell) => {
    const model = cell.digits(first, first + 1) === 0 ? padded : usual;
    if (!model) return null;
    const { decimal, doubtful, unit } = model;
    return { value: cell.digits(first, length) / divisor, decimal, doubtful, unit };
  };
}

/** A number as people write it: with thousands marks, a currency or a unit, or in accountants' brackets. */
export const parseNumber = byShape(LONGEST_NUMBER, readerOf);

/** Full-width digits, no-break spaces and typographic signs, in their keyboard forms. */
function tidyNumber(cell: string): string {
  // Normalising would turn 10² into 102.
  if (/\d\p{No}/u.test(cell)) return '';
  return cell
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replaceAll('’', "'")
    .replace(/(?<!\d) {2,}| {2,}(?!\d)/g, ' ');
}

/** The value of a doubtful number whose mark groups thousands. */
export function asThousands(value: number): number {
  return Math.round(value * 1000);
}
