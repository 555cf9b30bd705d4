import { quote, quoteSome } from '@/lib/core/wording';

export { count as countOf, quote } from '@/lib/core/wording';

const MOST_LISTED = 5;

/** "a", "b" and "c", with a long list cut short. */
export function quoteAll(texts: readonly string[], last = 'and'): string {
  if (texts.length < 2 || texts.length > MOST_LISTED) return quoteSome(texts);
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
