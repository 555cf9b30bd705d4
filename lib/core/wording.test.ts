import { expect, test } from 'vitest';
import { formatDecimal, listAll, quote, shorten } from './wording';

test('long names that begin alike stay apart, and no character is cut in half', () => {
  const question = 'How satisfied were you with the help that you were given at our branch in ';
  expect(quote(`${question}Leeds`)).toBe('"How satisfied were you with the help th… our branch in Leeds"');
  expect([shorten('😀'.repeat(6), 6), shorten('😀'.repeat(7), 6)]).toEqual(['😀😀😀😀😀😀', '😀😀😀…😀😀']);
});

test('decimals and lists are written as Intl writes them in English', () => {
  for (const value of [0, 0.12345678, -1234.56789, 1e6, 123456.00001, 12.5])
    expect(formatDecimal(value, 4)).toBe(value.toLocaleString('en', { maximumFractionDigits: 4 }));
  for (const items of [[], ['a'], ['a', 'b'], ['a', 'b', 'c']])
    expect(listAll(items)).toBe(new Intl.ListFormat('en').format(items));
});
