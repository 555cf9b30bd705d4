import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { startsLikeFormula, toCsv } from './write-csv';

test('quotes only what needs it, and ends every row', () => {
  expect(
    toCsv([
      ['a', 'b, "c"', 'd\ne', 'f;=g'],
      [1.5, null, undefined, true],
    ]),
  ).toBe('a,"b, ""c""","d\ne","f;=g"\n1.5,,,true\n');
  expect(toCsv([])).toBe('');
});

test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '\t1', '=1\n2', '-1\n=2'])(
  '%j cannot run as a formula',
  (cell) => {
    expect(toCsv([[cell]])).toBe(`"'${cell}"\n`);
  },
);

test.each([-3, '-3', '-1.5e-3', '+4', '-12%', '-$5', '-5\u00a0€', '-'])('%j stays as it is', (cell) => {
  expect(toCsv([[cell]])).toBe(`${cell}\n`);
});

test('writes what papaparse writes', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1.,;"\' \t\r\n\ufeff\u00a0=+-@＝$%'), maxLength: 4 });
  const cell = fc.oneof({ arbitrary: text, weight: 6 }, fc.double(), fc.constantFrom(null, undefined, true));
  fc.assert(
    fc.property(fc.array(fc.array(cell), { minLength: 1 }), (rows) => {
      const escapeFormulae = Object.assign(/./, { test: startsLikeFormula });
      const quotes = (value) => /[;\t]/.test(value);
      expect(toCsv(rows)).toBe(`${Papa.unparse(rows, { escapeFormulae, quotes, newline: '\n' })}\n`);
    }),
    { seed: 1, numRuns: 200 },
  );
});
