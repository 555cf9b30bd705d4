import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '@/lib/core/statistics';
import { diagnose } from './diagnostics';
import { averagePrecision, SCORERS } from './metrics';

// Class 3 is predicted but never occurs, and scores tie. Expected values are scikit-learn 1.9's.
const answers = {
  classCount: 4,
  actual: Int32Array.from([0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2]),
  labels: Int32Array.from([0, 0, 1, 3, 0, 1, 0, 1, 2, 2, 1, 2]),
  scores: [...'621152303520222462112710532035201180226034301360'].map((digit) => digit / 10),
};

test('the four metrics agree with scikit-learn', () => {
  expect(SCORERS.accuracy(answers)).toBeCloseTo(2 / 3, 12);
  expect(SCORERS.balancedAccuracy(answers)).toBeCloseTo(0.6722222222222222, 12);
  expect(SCORERS.macroF1(answers)).toBeCloseTo(0.5238095238095238, 12);
  expect(SCORERS.auc(answers)).toBeCloseTo(0.8958498677248677, 12);
});

const twoClasses = (actual, chances, foldOf?) => {
  const probabilities = chances.flatMap((chance) => [1 - chance, chance]);
  return { classCount: 2, actual: Int32Array.from(actual), scores: probabilities, probabilities, foldOf };
};

test('log loss and average precision agree with scikit-learn', () => {
  const given = twoClasses([0, 1, 1, 0, 1, 0], [0.1, 0.4, 0.35, 0.8, 0.8, 0.35]);
  expect(SCORERS.logLoss(given)).toBeCloseTo(0.7224729586452372, 12);
  expect(averagePrecision(given, 1)).toBeCloseTo(0.5888888888888889, 12);
});

test('one answer in each fold has an AUC of 0.5, however the folds differ', () => {
  // A fold that holds more of a class leaves fewer of it to train on, and so gives it a lower score.
  const given = twoClasses(
    [1, 1, 0, 1, 0, 0],
    [0.3, 0.3, 0.3, 0.6, 0.6, 0.6],
    Int32Array.of(0, 0, 0, 1, 1, 1),
  );
  expect(SCORERS.auc(given)).toBe(0.5);
});

test('one misspelt label leaves the AUC where it was', () => {
  const actual = Int32Array.from({ length: 41 }, (_, row) => (row === 40 ? 2 : row % 2));
  const scores = [...actual].flatMap((label) =>
    label === 1 ? [0.1, 0.8, 0.1] : [0.8, 0.2 - label / 20, label ? 0 : 0.1],
  );
  // Class 0 ties with the stray row: 20 of its 420 pairs count half.
  expect(SCORERS.auc({ classCount: 3, actual, scores })).toBeCloseTo((410 / 420 + 1) / 2, 12);
});

test('AUC is undefined for one class', () => {
  expect(SCORERS.auc({ ...answers, actual: new Int32Array(12) })).toBeNull();
});

test('the confusion matrix, precision, recall and curve agree with scikit-learn', () => {
  const given = { ...answers, probabilities: answers.scores };
  const { confusion, perClass, curve } = diagnose(given, answers.scores, [...'abcd'], 1);
  expect(confusion).toEqual([
    [3, 1, 0, 1],
    [1, 2, 0, 0],
    [0, 1, 3, 0],
    [0, 0, 0, 0],
  ]);
  expect(perClass.map(({ precision }) => precision)).toEqual([0.75, 0.5, 1, 0]);
  expect(perClass.map(({ recall }) => recall)).toEqual([0.6, 2 / 3, 0.75, null]);
  expect(curve.points.map(Object.values)).toEqual([
    [0.7, 1, 0],
    [0.5, 2, 1],
    [0.4, 2, 2],
    [0.3, 3, 3],
    [0.2, 3, 8],
    [0.1, 3, 9],
  ]);
});

test('AUC is the share of pairs in the right order, and every influence adds up to zero', () => {
  const row = fc.record({ actual: fc.nat(1), label: fc.nat(1), score: fc.nat(6) });
  fc.assert(
    fc.property(fc.array(row, { minLength: 2, maxLength: 40 }), (rows) => {
      const [negatives, positives] = [0, 1].map((label) => rows.filter(({ actual }) => actual === label));
      fc.pre(negatives.length > 0 && positives.length > 0);
      const given = {
        classCount: 2,
        actual: Int32Array.from(rows, ({ actual }) => actual),
        labels: Int32Array.from(rows, ({ label }) => label),
        scores: rows.flatMap(({ score }) => [-score, score]),
        probabilities: rows.flatMap(({ score }) => [1 - (score + 1) / 8, (score + 1) / 8]),
      };
      const pairs = positives.flatMap((a) => negatives.map((b) => (Math.sign(a.score - b.score) + 1) / 2));
      expect(SCORERS.auc(given)).toBeCloseTo(sum(pairs) / pairs.length, 12);
      for (const scorer of Object.values(SCORERS)) {
        const influence = new Float64Array(rows.length);
        scorer(given, influence);
        expect(sum(influence)).toBeCloseTo(0, 12);
      }
    }),
  );
});
