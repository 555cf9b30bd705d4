import type * as z from 'zod';
import { countOf, formatCount, quote, quoteAll } from './wording';

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
};
const UNITS: Record<string, string> = { string: 'character', array: 'item' };

function bound(origin: string, side: string, limit: number): string {
  const unit = UNITS[origin];
  return unit
    ? `must have ${side} ${countOf(limit, unit)}`
    : `must be ${side} ${limit > 1 ? formatCount(limit) : limit}`;
}

/** What follows the value's name in a sentence. A schema's own message wins over these. */
function requirementOf(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${KINDS[issue.expected] ?? 'an object'}`;
    case 'too_big':
      return bound(issue.origin, issue.exact ? 'exactly' : 'at most', Number(issue.maximum));
    case 'too_small':
      if (issue.origin in UNITS && issue.minimum === 1 && !issue.exact) return 'must not be empty';
      return bound(
        issue.origin,
        issue.exact ? 'exactly' : issue.inclusive ? 'at least' : 'more than',
        Number(issue.minimum),
      );
    case 'invalid_value':
      return `must be one of ${issue.values.map((value) => quote(String(value))).join(', ')}`;
    case 'unrecognized_keys':
      return `cannot include ${quoteAll(issue.keys, 'or')}`;
    default:
      return 'is not in the expected form';
  }
}

/** It stops at the first fault: millions of wrong items would cost gigabytes to describe. */
const FIRST_FAULT = { error: requirementOf, abortEarly: true };

export interface Fault {
  /** One short sentence. */
  message: string;
  /** The top-level field that it is about. */
  field?: string;
}

/** Gives the value as the schema reads it, or throws what `refuse` makes of its first fault. `whole` names the value. */
export function checked<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  whole: string,
  refuse: (fault: Fault) => Error,
): z.output<Schema> {
  const parsed = schema.safeParse(value, FIRST_FAULT);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const steps = path.map((step) => (typeof step === 'number' ? `item ${step + 1}` : quote(String(step))));
  const subject = steps.toReversed().join(' of ').replace(/^item/, 'Item') || whole;
  // A schema may give a whole sentence of its own.
  const sentence = message.endsWith('.') ? message : `${subject} ${message}.`;
  throw refuse({ message: sentence, field: path.at(0)?.toString() });
}
