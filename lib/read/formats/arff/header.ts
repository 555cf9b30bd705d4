import { InputError } from '@/lib/core/errors';
import type { Declared } from '../../grid';
import { detach } from '../../cells/word-list';
import { quote } from '@/lib/core/wording';
import { isoRewriter } from './date-pattern';
import { QUOTED, splitAtCommas, splitWords, unquote } from './tokens';

export interface Attribute {
  name: string;
  declared: Declared;
  /** Rewrites a date of the attribute's own pattern in ISO 8601. */
  toIso?: (text: string) => string;
}

const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, 'i');

export function badArff(line: number, problem: string): InputError {
  return new InputError('bad-arff', `Line ${line} of the ARFF file ${problem}.`);
}

function splitLevels(list: string): string[] {
  const hasCommas = list.replace(new RegExp(QUOTED, 'g'), '').includes(',');
  return hasCommas ? splitAtCommas(list).filter(Boolean) : splitWords(list);
}

export function parseAttribute(text: string, line: number): Attribute {
  const [, spelledName, type] = ATTRIBUTE.exec(text) ?? [];
  if (!type) throw badArff(line, `should give a name and a type: ${quote(text)}`);
  const name = unquote(spelledName);
  if (type.startsWith('{')) {
    const end = type.replace(/\}\s*%.*$/, '}').lastIndexOf('}');
    if (end < 0) throw badArff(line, `does not close the list of values of ${quote(name)} with "}"`);
    const levels = splitLevels(type.slice(1, end)).map((level) => detach(unquote(level)));
    return { name, declared: { type: 'nominal', levels: [...new Set(levels)] } };
  }
  if (/^(numeric|real|integer)\b/i.test(type)) return { name, declared: { type: 'numeric' } };
  if (/^string\b/i.test(type)) return { name, declared: { type: 'string' } };
  if (/^date\b/i.test(type)) {
    const pattern = unquote(splitAtCommas(type.slice(4))[0]);
    return { name, declared: { type: 'date' }, toIso: pattern ? isoRewriter(pattern) : undefined };
  }
  throw badArff(
    line,
    `gives ${quote(name)} the type ${quote(type)}. Use numeric, string, date or a list of values in braces`,
  );
}
