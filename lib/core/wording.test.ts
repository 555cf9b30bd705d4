import { expect, test } from 'vitest';
import { quote, shorten } from './wording';

test('long names that begin alike stay apart, and no character is cut in half', () => {
  const question = 'How satisfied were you with the help that you were given at our branch in ';
  expect(quote(`${question}Leeds`)).toBe('"How satisfied were you with the help th… our branch in Leeds"');
  expect([shorten('😀'.repeat(6), 6), shorten('😀'.repeat(7), 6)]).toEqual(['😀😀😀😀😀😀', '😀😀😀…😀😀']);
});
