import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse, csvOf } from '@/test/analyses';
import { classesInOrder, largestOf, withKeys } from './classes';

async function shownOrder(labels, options = {}) {
  const csv = csvOf(120, (random, row) => ({ x: random.normal(), class: labels[row % labels.length] }));
  const { dataset } = (await analyse(csv, options)).task;
  return classesInOrder({ dataset, options }, dataset.classes).map(({ label }) => label);
}

test('a scale, numbers and cut classes are shown in their order, and other classes by name', async () => {
  expect(await shownOrder(['high', 'low', 'medium', 'high'])).toEqual(['low', 'medium', 'high']);
  expect(await shownOrder(['0.5', '-1', '10', '0.25', '-2'])).toEqual(['-2', '-1', '0.25', '0.5', '10']);
  expect(await shownOrder([-9, 5, -20, -3, 40, -30], { targetBins: 3 })).toEqual([
    '-30 to -20',
    '-9 to -3',
    '5 to 40',
  ]);
  expect(await shownOrder(['pear', 'Apple', 'fig'])).toEqual(['Apple', 'fig', 'pear']);
});

test('the largest classes stay in their order', () => {
  const sizes = [3, 9, 1, 5].map((rows) => ({ rows }));
  expect(largestOf(sizes, 3).map(({ rows }) => rows)).toEqual([3, 9, 5]);
});

test('heads fit, and no two look alike', () => {
  const names = fc.uniqueArray(fc.string({ minLength: 1, maxLength: 30 }), { minLength: 2, maxLength: 52 });
  fc.assert(
    fc.property(names, (labels) => {
      const items = labels.map((label) => ({ label }));
      const keys = withKeys(items, 56).map(({ key }) => key);
      expect(new Set(keys).size).toBe(labels.length);
      const widths = keys.map((key) => Math.max(...key.split(' ').map((word) => word.length)));
      expect(widths.reduce((a, b) => a + b)).toBeLessThanOrEqual(Math.max(56, 2 * labels.length));
    }),
  );
});
