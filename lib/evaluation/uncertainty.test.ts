import { expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { allRows } from '@/lib/table/rows';
import { intervalText } from './score-text';
import { assess, pairedPValue } from './uncertainty';
import { wilsonInterval } from './wilson';

function assessHits(hits, groups = null) {
  const actual = Int32Array.from(hits, (_, row) => row % 2);
  const labels = actual.map((label, row) => (hits[row] ? label : 1 - label));
  const scores = new Float64Array(2 * hits.length).fill(0.5);
  const answers = { classCount: 2, actual, labels, scores, probabilities: scores };
  const assessment = assess({ groups }, allRows(hits.length), answers, 'accuracy');
  return { ...assessment, score: assessment.accuracy };
}

const runs = (...pairs) => pairs.flatMap(([hit, count]) => Array(count).fill(hit));
const width = ([low, high]) => high - low;

test("Wilson's interval agrees with Newcombe (1998), example 81/263", () => {
  const [low, high] = wilsonInterval(81 / 263, 263);
  expect(low).toBeCloseTo(0.2553, 4);
  expect(high).toBeCloseTo(0.3662, 4);
});

test('a perfect score on few rows still has a wide interval', () => {
  const [low, high] = assessHits(runs([1, 20])).intervals.accuracy;
  // statsmodels gives 0.839 for 20 of 20; Student's t widens it a little.
  expect(low).toBeGreaterThan(0.8);
  expect(low).toBeLessThan(0.839);
  expect(high).toBeCloseTo(1, 12);
});

test('a perfect score on many rows is not written as certain', () => {
  // Wilson's lower end for n of n is n / (n + 1.96²): 0.99953 here.
  expect(intervalText('accuracy', assessHits(runs([1, 8124])).intervals.accuracy)).toBe('99.9% to 100.0%');
  expect(intervalText('auc', [0.57, 0.581])).toBe('0.570 to 0.581');
});

test('one answer for every row has no interval where its score cannot vary', () => {
  const guess = assessHits(Array.from({ length: 40 }, (_, row) => row % 2));
  expect(guess).toMatchObject({ balancedAccuracy: 0.5, intervals: { balancedAccuracy: null, auc: null } });
  expect(width(guess.intervals.accuracy)).toBeGreaterThan(0.25);
});

test('rows that agree within a group count as one', () => {
  const hits = runs([1, 300], [0, 100]);
  const grouped = assessHits(
    hits,
    Int32Array.from(hits, (_, row) => Math.floor(row / 10)),
  );
  expect(width(grouped.intervals.accuracy)).toBeCloseTo(
    width(assessHits(runs([1, 30], [0, 10])).intervals.accuracy),
    10,
  );
});

test("the paired test agrees with scipy's ttest_rel", () => {
  const [a, b] = [runs([1, 30], [0, 10]), runs([1, 20], [0, 10], [1, 3], [0, 7])].map((hits) =>
    assessHits(hits),
  );
  expect(pairedPValue(a, b, 'accuracy')).toBeCloseTo(0.025457, 4);
  expect(pairedPValue(b, a, 'accuracy')).toBe(1);
});

test('the intervals cover the true values about 95 times in 100', () => {
  // One row in five is positive, and scores are unit normals one apart, cut at 0.5.
  // So both recalls are Φ(0.5) = 0.6915, the AUC is Φ(1/√2) = 0.7602, and the two F1 are 0.4727 and 0.7820.
  // The log loss of the true chances is by numerical integration in SciPy.
  const truth = { accuracy: 0.6915, balancedAccuracy: 0.6915, auc: 0.7602, macroF1: 0.6274, logLoss: 0.4267 };
  const random = createRandom(1);
  const draws = Array.from({ length: 400 }, () => {
    const actual = Int32Array.from({ length: 300 }, () => Number(random.fraction() < 0.2));
    const margins = Array.from(actual, (label) => label + random.normal());
    const labels = Int32Array.from(margins, (margin) => Number(margin > 0.5));
    const scores = margins
      .map((margin) => 1 / (1 + 4 * Math.exp(0.5 - margin)))
      .flatMap((chance) => [1 - chance, chance]);
    const answers = { classCount: 2, actual, labels, scores, probabilities: scores };
    return assess({ groups: null }, allRows(300), answers, 'auc').intervals;
  });
  for (const [key, value] of Object.entries(truth)) {
    const coverage =
      draws.filter((intervals) => intervals[key][0] <= value && value <= intervals[key][1]).length /
      draws.length;
    expect(Math.abs(coverage - 0.95), key).toBeLessThan(0.03);
  }
});
