import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sum } from '@/lib/core/statistics';
import { madeUpCorpus, madeUpDataset, scoresAt } from '@/test/made-up-corpus';
import { compareAlgorithms } from './compare';
import { nemenyiQ } from './nemenyi';
import { indistinctRuns, testRanks } from './ranks';
import { tuningGains } from './tuning';

const ALGORITHMS = ['a', 'b', 'c', 'd'];
const SCORES = [
  [0.9, 0.8, 0.7, 0.8],
  [0.6, 0.7, 0.5, 0.65],
  [0.95, 0.9, 0.9, 0.9],
  [0.8, 0.75, 0.7, 0.85],
  [0.7, 0.6, 0.65, 0.5],
  [1, 1, 0.9, 0.95],
];

const corpusOf = (scores) =>
  scores.map((row, index) =>
    madeUpDataset(`d${index}`, {
      results: Object.fromEntries(ALGORITHMS.map((id, column) => [id, scoresAt(row[column], index)])),
    }),
  );

describe('the rank tests', () => {
  it("give SciPy's Friedman statistic on a table with ties", () => {
    const { chiSquare, f, p, meanRanks } = testRanks(SCORES);
    expect(meanRanks.map((rank) => 6 * rank)).toEqual([9.5, 14, 21, 15.5]);
    expect(chiSquare).toBeCloseTo(7.5, 10);
    expect(f).toBeCloseTo(3.5714285714285716, 10);
    expect(p).toBeCloseTo(0.03956944422696285, 10);
  });

  it("give the critical difference of Demšar's example, four algorithms on 14 datasets", () => {
    expect(testRanks(Array(14).fill([4, 3, 2, 1])).criticalDifference).toBeCloseTo(1.25, 2);
    // SciPy's studentized_range.ppf(0.95, 25, inf) / sqrt(2)
    expect(nemenyiQ(25)).toBeCloseTo(3.657861, 5);
  });

  it('hold when every dataset agrees, or all tie', () => {
    expect(testRanks(Array(5).fill([3, 2, 1])).p).toBe(0);
    expect(testRanks(Array(5).fill([1, 1, 1]))).toMatchObject({ chiSquare: 0, p: 1 });
  });

  it('join only the longest runs that cannot be told apart', () => {
    expect(indistinctRuns([1, 1.5, 2, 2.8, 5, 7, 7.1], 1)).toEqual([
      [0, 2],
      [2, 3],
      [5, 6],
    ]);
  });
});

describe('the comparison', () => {
  it('matches a hand count', () => {
    const { standings } = compareAlgorithms(corpusOf(SCORES), ALGORITHMS, 'accuracy');
    expect(standings.map(({ algorithm }) => algorithm)).toEqual(['a', 'b', 'd', 'c']);
    expect(standings[0]).toMatchObject({
      wins: 3.5,
      beats: [0, 4, 4, 6],
      medianSeconds: 2.5,
      meanRegret: expect.closeTo(0.15 / 6),
      worstLosses: [{ id: 'd1', margin: expect.closeTo(-0.1) }, { id: 'd3' }],
    });
    expect(standings[3].bestWins).toEqual([]);
  });

  it('shares out every win and every rank', () => {
    const row = fc.array(fc.constantFrom(0.5, 0.75, 1), { minLength: 4, maxLength: 4 });
    fc.assert(
      fc.property(fc.array(row, { minLength: 2 }), (scores) => {
        const { standings, p } = compareAlgorithms(corpusOf(scores), ALGORITHMS, 'accuracy');
        expect(sum(standings.map(({ wins }) => wins))).toBeCloseTo(scores.length);
        expect(sum(standings.map(({ meanRank }) => meanRank))).toBeCloseTo(10);
        expect(p >= 0 && p <= 1).toBe(true);
      }),
    );
  });

  it('finds the kind of table on which an algorithm wins', () => {
    const corpus = madeUpCorpus(40);
    corpus.forEach(({ metaFeatures, results }, index) => {
      metaFeatures.instances = index < 20 ? 299 : 3000;
      results.svm = scoresAt(index < 20 ? 1 : 0);
    });
    const { kinds, standings } = compareAlgorithms(corpus, ['svm', 'knn', 'oner'], 'accuracy');
    expect(kinds.slice(0, 2)).toEqual([
      { label: 'under 300 rows', datasets: 20 },
      { label: '3,000 rows or more', datasets: 20 },
    ]);
    expect(standings.find(({ algorithm }) => algorithm === 'svm').rankByKind.slice(0, 2)).toEqual([1, 3]);
  });
});

describe('the gain from tuning', () => {
  it('is paired, over the datasets that were tuned', () => {
    const corpus = corpusOf(SCORES);
    expect(tuningGains(corpus, ALGORITHMS)).toEqual([]);
    [0.03, -0.01, 0.01].forEach((gain, index) => {
      const { results, tuned } = corpus[index + 1];
      tuned.b = scoresAt(results.b.accuracy + gain, 10 * results.b.seconds);
    });
    // The gains' SD is 0.02, and t is 4.302653 for two degrees of freedom.
    const margin = (4.302653 * 0.02) / Math.sqrt(3);
    expect(tuningGains(corpus, ALGORITHMS)).toEqual([
      {
        algorithm: 'b',
        datasets: 3,
        meanGain: expect.closeTo(0.01, 8),
        interval: [expect.closeTo(0.01 - margin, 6), expect.closeTo(0.01 + margin, 6)],
        better: 2,
        worse: 1,
        timeFactor: 10,
      },
    ]);
  });
});
