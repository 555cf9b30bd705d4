// Numbers, lists and users' text inside a sentence. One locale throughout, so that server and browser write the same.
const LONGEST_QUOTE = 60;
const LONGEST_LIST = 5;

/** Stands for a value that is undefined. */
export const NO_VALUE = '–';

/** At most `longest` characters. The middle goes, since long names that begin alike mostly differ at the end. */
export function shorten(text: string, longest: number): string {
  if (text.length <= longest) return text;
  // Cut first, since a cell may have megabytes. A character takes two units at most.
  const [start, end] = [[...text.slice(0, 2 * longest + 2)], [...text.slice(-longest)]];
  const kept = Math.floor(longest / 3);
  return start.length <= longest
    ? text
    : `${start.slice(0, longest - kept - 1).join('')}…${end.slice(-kept).join('')}`;
}

/** A user's text inside a message: on one line, and short. */
export function quote(text: string): string {
  return `"${shorten(text, LONGEST_QUOTE).replace(/\p{Cc}+/gu, ' ')}"`;
}

/** Not `toLocaleString`, whose first call loads locale data for longer than a small prediction takes. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** With at most `digits` decimals: "1,234.5". */
export function formatDecimal(value: number, digits: number): string {
  return String(Number(value.toFixed(digits))).replace(/(?<!\.\d*)\B(?=(\d{3})+(\.|$))/g, ',');
}

/** "a and b", or "a, b, and c". */
export function listAll(items: readonly string[]): string {
  return items.length < 3 ? items.join(' and ') : `${items.slice(0, -1).join(', ')}, and ${items.at(-1)}`;
}

/** "1 row", "1,200 rows". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** A share from 0 to 1, as "81.4%". */
export function formatPercent(share: number | null | undefined, digits = 1): string {
  return share == null ? NO_VALUE : `${(100 * share).toFixed(digits)}%`;
}

export function listSome(items: readonly string[], separator = ', '): string {
  const shown = items.slice(0, LONGEST_LIST).join(separator);
  const rest = items.length - LONGEST_LIST;
  return rest > 0 ? `${shown} and ${formatCount(rest)} more` : shown;
}

export function quoteSome(texts: readonly string[]): string {
  return listSome(texts.map((text, index) => (index < LONGEST_LIST ? quote(text) : text)));
}

/** "a", "b" and "c", with a long list cut short. */
export function quoteAll(texts: readonly string[], last = 'and'): string {
  if (texts.length < 2 || texts.length > LONGEST_LIST) return quoteSome(texts);
  return `${quoteSome(texts.slice(0, -1))} ${last} ${quote(texts[texts.length - 1])}`;
}

/** The shortest of at least three significant digits that tells all the values apart. */
export function formatBounds(values: readonly number[]): string[] {
  for (let digits = 3; ; digits++) {
    const texts = values.map((value) =>
      String(Number.isInteger(value) ? value : Number(value.toPrecision(digits))),
    );
    if (digits === 17 || new Set(texts).size === new Set(values).size) return texts;
  }
}
