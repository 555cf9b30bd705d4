import fc from 'fast-check';
import { expect, test } from 'vitest';
import { operations } from './operations';
import { parseQuery } from './parameters';

const parse = (query) => parseQuery(operations.uploadDataset.query, new URLSearchParams(query));

test('each option is read by its type', () => {
  expect(parse('target=7&seed=7&tune&all-rows=false&ignore=a,b\\,c&ignore=d&types=size=ordinal:S<M')).toEqual(
    {
      name: 'table.csv',
      start: true,
      target: '7',
      seed: 7,
      tune: true,
      allRows: false,
      ignore: ['a', 'b,c', 'd'],
      types: [{ name: 'size', type: 'ordinal', levels: ['S', 'M'] }],
    },
  );
});

test.each([
  ['seed=', '"seed" must be a number.'],
  ['seed=1.5', '"seed" must be a whole number.'],
  ['tune=maybe', '"tune" must be true or false.'],
  ['metric=f1', /^"metric" must be one of .*"auc"/],
  [`name=${'a'.repeat(256)}`, 'A name can have at most 255 characters. Choose a shorter one.'],
  ['types=zip', /name=type/],
  ['target=a&target=b', /more than once/],
  ['__proto__=x', /no parameter "__proto__"/],
])('bad query %# is refused in plain words', (query, message) => {
  expect(() => parse(query)).toThrow(message);
});

test('any text is a column name', () => {
  fc.assert(fc.property(fc.string({ unit: 'binary' }), (target) => parse({ target }).target === target));
});
