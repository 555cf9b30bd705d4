import { z } from 'zod';
import { parseTypeOption, splitList } from '@/lib/analysis/option-text';
import { InputError } from '@/lib/core/errors';
import { checked } from '@/lib/core/validation';
import { quote } from '@/lib/core/wording';

/** Checks a request's part against its schema. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  return checked(schema, value, 'The request', ({ message }) => new InputError('bad-request', message));
}

function unwrapped(schema: z.core.$ZodType): z.core.$ZodType {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault
    ? unwrapped(schema.unwrap())
    : schema;
}

function typeOf(item: string) {
  const parsed = parseTypeOption(item);
  if (!parsed)
    throw new InputError(
      'bad-request',
      'Write "types" as name=type, such as zip=nominal or size=ordinal:S<M<L.',
    );
  return parsed;
}

/** Text that does not fit its type is passed on as it is, for the schema to refuse. */
function valueOf(key: string, texts: string[], field?: z.core.$ZodType): unknown {
  const schema = field && unwrapped(field);
  if (schema instanceof z.ZodArray) {
    const items = texts.filter((text) => text !== '').flatMap(splitList);
    return schema.element instanceof z.ZodObject ? items.map(typeOf) : items;
  }
  if (texts.length > 1) throw new InputError('bad-request', `${key} is given more than once.`);
  const [text] = texts;
  if (schema instanceof z.ZodNumber && text.trim() !== '' && !Number.isNaN(Number(text))) return Number(text);
  if (schema instanceof z.ZodBoolean && ['', 'true', '1'].includes(text)) return true;
  if (schema instanceof z.ZodBoolean && ['false', '0'].includes(text)) return false;
  return text;
}

/** Reads a query string by the types of a schema's fields. `fold-column` is the same as `foldColumn`. */
export function parseQuery<Schema extends z.ZodObject>(
  schema: Schema,
  query: URLSearchParams,
): z.output<Schema> {
  const fields = new Map<string, z.core.$ZodType>(Object.entries(schema.shape));
  const entries = [...new Set(query.keys())].map((spelling) => {
    const key = spelling.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
    if (!fields.has(key)) {
      const known =
        fields.size > 0 ? `The parameters are: ${[...fields.keys()].join(', ')}.` : 'This route takes none.';
      throw new InputError('bad-request', `There is no parameter ${quote(spelling)}. ${known}`);
    }
    return [key, valueOf(key, query.getAll(spelling), fields.get(key))];
  });
  return validate(schema, Object.fromEntries(entries));
}
