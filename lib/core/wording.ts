const LONGEST_QUOTE = 60;
const LONGEST_LIST = 5;

/** A user's text inside a message: on one line, and short. */
export function quote(text: string): string {
  const characters = [...text.slice(0, 2 * LONGEST_QUOTE + 2).replace(/\p{Cc}+/gu, ' ')];
  return `"${characters.slice(0, LONGEST_QUOTE).join('')}${characters.length > LONGEST_QUOTE ? '…' : ''}"`;
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function listSome(items: readonly string[], separator = ', '): string {
  const shown = items.slice(0, LONGEST_LIST).join(separator);
  const rest = items.length - LONGEST_LIST;
  return rest > 0 ? `${shown} and ${rest.toLocaleString('en')} more` : shown;
}

export function quoteSome(texts: readonly string[]): string {
  return listSome(texts.map((text, index) => (index < LONGEST_LIST ? quote(text) : text)));
}
