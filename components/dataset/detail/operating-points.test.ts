import { expect, test } from 'vitest';
import { curvePoints, standardPoint } from './operating-points';

const diagnostics = {
  classes: ['a', 'b', 'c'],
  confusion: [
    [8, 2, 0],
    [1, 3, 0],
    [0, 1, 5],
  ],
  perClass: [],
  curve: {
    positiveClass: 'b',
    positives: 4,
    negatives: 16,
    scoreKind: 'probability',
    points: [
      { threshold: 0.9, truePositives: 1, falsePositives: 0 },
      { threshold: 0.4, truePositives: 3, falsePositives: 2 },
      { threshold: 0, truePositives: 4, falsePositives: 16 },
    ],
  },
};

test('the standard point sets the positive class against all the others', () => {
  expect(standardPoint(diagnostics)).toEqual({
    found: 3,
    falseAlarms: 3,
    recall: 0.75,
    precision: 0.5,
    falseAlarmRate: 3 / 16,
  });
});

test('the points run from the lowest threshold to the highest', () => {
  expect(curvePoints(diagnostics.curve).map((point) => point.precision)).toEqual([0.2, 0.6, 1]);
});
