import type { CategoryColumn } from '@/lib/table/types';

const FEWEST_LEVELS = 10;
const JUDGED_LEVELS = 200;
/** Decimals or a time, a sign of money or of a share, a comparison, a date of three parts, or a year among other things. */
const VALUE_SHAPE =
  /\d[.,:]\d|[\p{Sc}%°]|^[<>≤≥~≈±] ?\d|^\d\d?[-/ ]\w{1,3}[-/ ]\d\d(?:\d\d)?\b|^\d\d?[-/ ]\p{L}{3,}\.?$|^\p{L}{3}[- ]\d\d?$|^\d+'|^\d+h\d|^\d+ \p{L}{1,8}$/u;
const WHOLE = /^[-+]?\d+$/;
const YEAR = /(?:^|[ ,/.])(?:19|20)\d\d(?!\d)/;
/** Addresses on a network and the like. */
const NO_VALUE = /@|:\/\/|^(?:\d+\.){3}\d+|^(?:\w\w:){5}/;

function looksLikeValue(text: string): boolean {
  if (text.length > 50 || !/\d/.test(text) || NO_VALUE.test(text)) return false;
  if (WHOLE.test(text)) return true;
  const letters = text.replace(/\P{L}/gu, '').length;
  return (
    letters <= Math.max(4, 2 * text.replace(/\D/g, '').length) && (VALUE_SHAPE.test(text) || YEAR.test(text))
  );
}

/**
 * Some cells of a column that mostly holds numbers, dates or times, yet ended as categories that seldom repeat.
 * It will be left out as an identifier, which it is not.
 */
export function unreadExamples({ levels, codes, missing }: CategoryColumn): string[] | null {
  if (levels.length < FEWEST_LEVELS || levels.length <= (codes.length - missing) / 2) return null;
  const step = Math.ceil(levels.length / JUDGED_LEVELS);
  const judged = Array.from({ length: Math.floor(levels.length / step) }, (_, index) => levels[index * step]);
  const others = judged.filter((level) => !looksLikeValue(level));
  // Whole numbers beside A/5 21171 are codes too.
  const areCodes =
    others.some((level) => /\d{3}/.test(level)) &&
    judged.filter((level) => WHOLE.test(level)).length > judged.length / 4;
  if (areCodes || others.length >= judged.length / 2) return null;
  return [...judged.filter(looksLikeValue).slice(0, others.length > 0 ? 1 : 2), ...others.slice(0, 2)];
}
