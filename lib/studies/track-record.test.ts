import { expect, test } from 'vitest';
import { fitLogit } from '@/lib/recommend/logit';
import { fitNetwork } from '@/lib/recommend/network';
import { relativePerformance } from '@/lib/recommend/performance';
import { chanceOf, countWinners, curveOf, scoreRankings } from './track-record';

test('top-k, regret and Table 2, by hand, with tied winners sharing a dataset', () => {
  const rankings = [
    { family: 'a', scores: [0.9, 0.8, 0.895], merits: [1, 3, 2] },
    { family: 'b', scores: [0.7, 0.7, 0.6], merits: [1, 3, 2] },
  ];
  const baseline = rankings.map((ranked) => ({ ...ranked, merits: [1, 2, 3] }));
  const record = scoreRankings(rankings, baseline);
  expect(record.topK.value).toEqual([0.5, 0.5, 1]);
  expect(record.withinPoint.value).toEqual([0.5, 1, 1]);
  expect(record.regret.value).toEqual([5, 0.25, 0]);
  expect(record.regretAgainstAverageRank.value).toEqual([-0.25, 0, 0]);
  expect(countWinners(rankings, ['x', 'y', 'z'])).toEqual([
    { algorithm: 'x', actual: 1.5, classified: 0, accuracy: 0 },
    { algorithm: 'y', actual: 0.5, classified: 2, accuracy: 1 },
    { algorithm: 'z', actual: 0, classified: 0, accuracy: null },
  ]);
});

test('chance is the mean over all orders', () => {
  // Of the three pairs, two hold the best; the third is 10 points behind.
  expect(chanceOf([[0.9, 0.8, 0.6]])).toMatchObject({
    topK: [0.3333, 0.6667, 1],
    regret: [13.3333, 3.3333, 0],
  });
});

test('the bootstrap resamples families, not datasets', () => {
  const rows = Array.from({ length: 400 }, (_, index) => [Number(index < 200)]);
  const halfWidth = (size) =>
    0.5 -
    curveOf(
      rows.map((_, index) => `f${Math.floor(index / size)}`),
      rows,
    ).low[0];
  // 1.96 * 0.5 / √400 and 1.96 * 0.5 / √100.
  expect(halfWidth(1)).toBeCloseTo(0.049, 2);
  expect(Math.abs(halfWidth(4) - 0.098)).toBeLessThan(0.015);
});

test("Smith's relative performance and network, by hand", () => {
  expect(relativePerformance([0.5, 1, 0.75])).toEqual([0, 1, 0.5]);
  expect(relativePerformance([0.5, 0.5])).toEqual([1, 1]);
  const examples = [
    { features: { size: 1 }, scores: [0.9, 0.1] },
    { features: { size: 1000 }, scores: [0.2, 0.3] },
  ];
  // The percentiles are 0.25 and 0.75, one kernel width apart, so the far pattern weighs exp(-1/2).
  const network = fitNetwork(examples, { overall: 0.25, perInput: [2] }, ['size']);
  expect(network({ size: 1 })[0]).toBeCloseTo(1 / (1 + Math.exp(-0.5)), 12);
  expect(network({ size: null })).toEqual([0.5, 0.5]);
});

test('the logit of a choice made three times in four is log 3', () => {
  const choices = Array(20_000).fill({ options: [[1], [0]], shares: [0.75, 0.25] });
  expect(fitLogit(choices, [0]).weights[0]).toBeCloseTo(Math.log(3), 3);
});
