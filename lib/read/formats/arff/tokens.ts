// ARFF's words, as Weka's tokenizer cuts them: spaces, tabs and commas all separate, and % starts a comment.

export const QUOTED = String.raw`'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"`;
const WORD = new RegExp(String.raw`${QUOTED}|%.*|[{}]|[^\s,{}%]+`, 'g');
/** A value, quoted or not, or the % that starts a comment. */
const VALUE = new RegExp(String.raw`(?:${QUOTED})(?=[\s,%}]|$)|%.*|,|[^,\s](?:[^,]*[^,\s])?`, 'g');
const ESCAPES = new Map(Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }));

/** Words and braces, up to any comment. Words keep their quotes. */
export function splitWords(text: string): string[] {
  const words: string[] = text.match(WORD) ?? [];
  if (words.at(-1)?.startsWith('%')) words.pop();
  return words;
}

/** As other programs write a list: only commas separate, so a value may be empty or hold spaces without quotes. */
export function splitAtCommas(text: string): string[] {
  const values = [''];
  for (const token of text.match(VALUE) ?? []) {
    if (token === ',') values.push('');
    else if (token.startsWith('%')) break;
    else {
      const value = `'"`.includes(token[0]) ? token : token.replace(/\s%.*/, '').trimEnd();
      if (values.at(-1) === '') values[values.length - 1] = value;
      else values.push(value);
      if (value !== token) break;
    }
  }
  return values;
}

export function unquote(token: string): string {
  if (token.length < 2 || !`'"`.includes(token[0]) || token.at(-1) !== token[0]) return token;
  const inner = token.slice(1, -1);
  if (!inner.includes('\\')) return inner;
  return inner
    .replace(/\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))/g, (_, octal: string | undefined, escaped: string) =>
      octal ? String.fromCharCode(parseInt(octal, 8)) : (ESCAPES.get(escaped) ?? escaped),
    )
    .replaceAll('\0', '');
}
