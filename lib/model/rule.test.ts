import { expect, test } from 'vitest';
import { leafCurve } from './leaf-curve';
import { ruleOf, thresholdFor } from './rule';

const pointsOf = (...triples) =>
  triples.map(([threshold, truePositives, falsePositives]) => ({ threshold, truePositives, falsePositives }));
const curve = {
  positiveClass: 'bad',
  positives: 20,
  negatives: 80,
  points: pointsOf([0.9, 5, 0], [0.6, 12, 4], [0.3, 18, 22], [0.01, 20, 80]),
};

test.each([
  [{}, null],
  [{ threshold: 0 }, 0],
  [{ recall: 0.6 }, 0.6],
  [{ recall: 0.61 }, 0.3],
  [{ precision: 0.75 }, 0.6],
  [{ precision: 0.76 }, 0.9],
  [{ missCost: 9 }, 0.1],
  [{ missCost: 2, falseAlarmCost: 6 }, 0.75],
])('%o gives the threshold %s', (wish, threshold) => {
  expect(thresholdFor(curve, wish)).toBe(threshold);
});

test.each([
  [{ threshold: -1 }, /from 0 to 1/],
  [{ recall: 80 }, /such as 0.8/],
  [{ missCost: 0 }, /more than 0/],
  [{ recall: 0.5, missCost: 2 }, /in one way/],
  [{ precision: 0.9 }, /The most is 75.0%/],
])('%o is refused', (wish, message) => {
  expect(() => thresholdFor({ ...curve, points: curve.points.slice(1) }, wish)).toThrow(message);
});

test('the standard cut-off for balanced accuracy is the share of the class, and is stated', () => {
  const model = {
    classes: ['good', 'bad'],
    shares: [0.8, 0.2],
    metric: 'balanced-accuracy',
    curve,
    threshold: null,
  };
  expect(ruleOf(model)).toEqual({
    positiveClass: 'bad',
    threshold: 0.2,
    expected: { recall: 0.9, precision: 0.45 },
    text: expect.stringMatching(/"bad" is 0.2 or more, which is its share.* 90% .* 45% /),
  });
});

test("a tree's own thresholds are promised what the folds found for as many flagged rows", () => {
  // Its first leaf holds 28% of its 200 training rows: halfway from the folds' 16 rows to their 40.
  expect(leafCurve(curve, pointsOf([0.7, 40, 16], [0.02, 40, 160])).points).toEqual(
    pointsOf([0.7, 15, 13], [0.02, 20, 80]),
  );
});
