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
  ['seed=', /^seed:/],
  ['seed=1.5', /^seed:/],
  ['tune=maybe', /^tune:/],
  ['metric=f1', /^metric:.*auc/],
  ['types=zip', /name=type/],
  ['target=a&target=b', /more than once/],
  ['__proto__=x', /no parameter "__proto__"/],
])('%s is refused by name', (query, message) => {
  expect(() => parse(query)).toThrow(message);
});

test('any text is a column name', () => {
  fc.assert(fc.property(fc.string({ unit: 'binary' }), (target) => parse({ target }).target === target));
});
