import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod';
import { analysisOptionsSchema, parseOptions } from './options';

test.each([
  [{ seed: -1 }, '"seed" must be at least 0.'],
  [{ timeLimit: 0 }, '"timeLimit" must be more than 0.'],
  [{ algorithms: [] }, '"algorithms" must not be empty.'],
  [{ delimiter: ';;' }, '"delimiter" must have exactly 1 character.'],
  [{ target: 'a'.repeat(10_001) }, '"target" must have at most 10,000 characters.'],
  [{ ignore: Array(2_000_000).fill(1) }, '"ignore" must have at most 25,000 items.'],
  [{ types: [{ type: 'date' }] }, '"name" of item 1 of "types" is missing.'],
  [{ targt: 'a' }, 'The options cannot include "targt".'],
  [[], 'The options must be an object.'],
])('bad options %# are refused in plain words', (options, message) => {
  expect(() => parseOptions(options)).toThrow(expect.objectContaining({ message }));
});

test('a long list of wrong items is read no further than its first', () => {
  const ignore = Array(25_000).fill(1);
  Object.defineProperty(ignore, 1, { get: () => expect.unreachable() });
  expect(() => parseOptions({ ignore })).toThrow(
    expect.objectContaining({ message: 'Item 1 of "ignore" must be text.', options: ['ignore'] }),
  );
});

test('a message stays short, however many unknown options there are', () => {
  const unknown = Array.from({ length: 1000 }, (_, index) => [`${index}`.padEnd(500, 'x'), 1]);
  expect(() => parseOptions(Object.fromEntries(unknown))).toThrow(/^.{1,400} and 995 more\.$/);
});

test('every text and list in the options has a bound', () => {
  const unbounded = [];
  JSON.stringify(toJSONSchema(analysisOptionsSchema), (key, node) => {
    const isFreeText = node?.type === 'string' && !node.enum && !node.const;
    if ((isFreeText && !node.maxLength) || (node?.type === 'array' && !node.maxItems)) unbounded.push(key);
    return node;
  });
  expect(unbounded).toEqual([]);
});
