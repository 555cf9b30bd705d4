import { InputError } from '@/lib/core/errors';
import { fullYear, monthNumber } from '../cells/dates';
import type { Declared } from '../grid';
import { detach } from '../cells/word-list';
import { quote } from '@/lib/core/wording';

export interface Attribute {
  name: string;
  declared: Declared;
  /** Rewrites a date of the attribute's own pattern in ISO 8601. */
  toIso?: (text: string) => string;
}

const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, 'i');
/** A value, quoted or not, or the % that starts a comment. */
const TOKEN = new RegExp(String.raw`(?:${QUOTED})(?=\s*(?:[,%}]|$)|\s)|%.*|,|[^,\s](?:[^,]*[^,\s])?`, 'g');
const ESCAPES = new Map([
  ['n', '\n'],
  ['r', '\r'],
  ['t', '\t'],
]);

export function badArff(line: number, problem: string): InputError {
  return new InputError('bad-arff', `Line ${line} of the ARFF file ${problem}.`);
}

export function unquote(token: string): string {
  if (token.length < 2 || !`'"`.includes(token[0]) || token.at(-1) !== token[0]) return token;
  const inner = token.slice(1, -1);
  return inner.includes('\\')
    ? inner.replace(/\\(.)/g, (_, escaped: string) => ESCAPES.get(escaped) ?? escaped)
    : inner;
}

/** The values of a list, still in their quotes. */
export function splitValues(text: string): string[] {
  const values = [''];
  for (const token of text.match(TOKEN) ?? []) {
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

/** ARFF gives date patterns in the letters of Java's SimpleDateFormat. */
function isoRewriter(pattern: string): (text: string) => string {
  const fields: string[] = [];
  const source = pattern.replace(/'([^']*)'|([A-Za-z])\2*|./g, (part, literal?: string, letter?: string) => {
    if (!letter) return (literal ?? part).replace(/[^\w\s]/g, '\\$&');
    fields.push(letter);
    if ('aE'.includes(letter) || (letter === 'M' && part.length > 2)) return '([A-Za-z]+)';
    if ('zZX'.includes(letter)) return '(\\S+)';
    return `(\\d{1,${Math.max(part.length, letter === 'y' && part.length !== 2 ? 4 : 2)}})`;
  });
  const matcher = new RegExp(`^${source}$`);
  return (text) => {
    const match = fields.length <= 12 ? matcher.exec(text) : null;
    if (!match) return text;
    const field = (letters: string, otherwise: string) =>
      match[fields.findIndex((letter) => letters.includes(letter)) + 1 || -1] ?? otherwise;
    const month = field('M', '1');
    const day = `${fullYear(field('y', '1970'))}-${Number(month) || monthNumber(month)}-${field('d', '1')}`;
    const [hour, minute, second] = ['Hhk', 'm', 's'].map((letters) => field(letters, '0').padStart(2, '0'));
    const time = `${hour}:${minute}:${second}.${field('S', '0').padStart(3, '0')}${field('a', '')}${field('zZX', '')}`;
    return `${day.replace(/\b\d\b/g, '0$&')}${time === '00:00:00.000' ? '' : ` ${time.replace('.000', '')}`}`;
  };
}

export function parseAttribute(text: string, line: number): Attribute {
  const [, spelledName, type] = ATTRIBUTE.exec(text) ?? [];
  if (!type) throw badArff(line, `should give a name and a type: ${quote(text)}`);
  const name = unquote(spelledName);
  if (type.startsWith('{')) {
    const end = type.replace(/\}\s*%.*$/, '}').lastIndexOf('}');
    if (end < 0) throw badArff(line, `does not close the list of values of ${quote(name)} with "}"`);
    const levels = splitValues(type.slice(1, end))
      .filter(Boolean)
      .map((level) => detach(unquote(level)));
    return { name, declared: { type: 'nominal', levels: [...new Set(levels)] } };
  }
  if (/^(numeric|real|integer)\b/i.test(type)) return { name, declared: { type: 'numeric' } };
  if (/^string\b/i.test(type)) return { name, declared: { type: 'string' } };
  if (/^date\b/i.test(type)) {
    const pattern = unquote(splitValues(type.slice(4))[0]);
    return { name, declared: { type: 'date' }, toIso: pattern ? isoRewriter(pattern) : undefined };
  }
  throw badArff(
    line,
    `gives ${quote(name)} the type ${quote(type)}. Use numeric, string, date or a list of values in braces`,
  );
}
