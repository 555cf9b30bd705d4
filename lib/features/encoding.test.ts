import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameOf, nominal, numeric } from '@/test/tables';
import { encode as encodeFrame, encodedNames, fitEncoder } from './encoding';

const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

function encode(column, labels, { classes = 2, scaling = undefined } = {}) {
  const encoder = fitEncoder(
    frameOf([column], range(0, labels.length)),
    Int32Array.from(labels),
    classes,
    scaling,
  );
  return {
    names: encodedNames(encoder, [column.name]),
    columns: encodeFrame(encoder, frameOf([column])).columns.map((values) => [...values]),
  };
}

test('numbers are scaled by the training range, and a missing one takes the training median', () => {
  expect(encode(numeric('x', [2, 4, 10, null, 18, null]), [0, 1, 0, 1]).columns).toEqual([
    [0, 0.25, 1, 0.25, 2, 0.25],
  ]);
});

test('the median is the one that sorting finds, however the values crowd together', () => {
  const cells = fc.array(
    fc.integer({ min: 0, max: 40 }).map((power) => 1.3 ** power),
    { minLength: 2 },
  );
  fc.assert(
    fc.property(cells, (known) => {
      const [values] = encode(numeric('x', [null, ...known]), [0, ...known.map(() => 1)]).columns;
      const sorted = values.slice(1).sort((a, b) => a - b);
      expect(values[0]).toBeCloseTo((sorted[(known.length - 1) >> 1] + sorted[known.length >> 1]) / 2, 14);
    }),
  );
});

test('an ordinal column becomes its rank', () => {
  const column = { ...nominal('x', ['high', 'low', 'mid'], ['low', 'mid', 'high']), type: 'ordinal' };
  expect(encode(column, [0, 1, 0]).columns).toEqual([[1, 0, 0.5]]);
});

test('with two classes a level becomes its share of the second class; rare and unseen levels are pooled', () => {
  // a: 1 of 5, b: 5 of 5, c and d pooled: 1 of 2. Scaled: 0, 1 and (0.5 - 0.2) / 0.8.
  const [values] = encode(nominal('x', [...'aaaaabbbbbcde']), [1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0]).columns;
  expect([values[0], values[5]]).toEqual([0, 1]);
  for (const pooled of values.slice(10)) expect(pooled).toBeCloseTo(0.375, 12);
});

test('with more classes the levels, missing among them, become indicators, commonest first', () => {
  expect(encode(nominal('x', ['a', 'b', 'b', null, 'z']), [0, 1, 2, 0], { classes: 3 })).toEqual({
    names: ['x = b', 'x = a', 'x is missing'],
    columns: [
      [0, 1, 1, 0, 0],
      [1, 0, 0, 0, 0],
      [0, 0, 0, 1, 0],
    ],
  });
});

test('standardising adds an indicator for missing numbers', () => {
  const { names, columns } = encode(numeric('x', [1, 3, null, null]), [0, 1, 0, 1], { scaling: 'standard' });
  expect(names).toEqual(['x', 'x is missing']);
  expect(columns[0][1]).toBeCloseTo(Math.SQRT2, 12);
  expect(columns[1]).toEqual([-1, -1, 1, 1]);
});

test('any finite numbers encode to finite ones, and rows outside training change nothing', () => {
  const cells = fc.array(fc.option(fc.double({ noNaN: true, noDefaultInfinity: true })), { minLength: 1 });
  fc.assert(
    fc.property(cells, cells, fc.constantFrom('min-max', 'standard'), (training, others, scaling) => {
      const labels = training.map((_, row) => row % 2);
      const [alone] = encode(numeric('x', training), labels, { scaling }).columns;
      const [together] = encode(numeric('x', [...training, ...others]), labels, { scaling }).columns;
      expect(together.every(Number.isFinite)).toBe(true);
      expect(together.slice(0, training.length)).toEqual(alone);
    }),
  );
});
