import { expect, test } from 'vitest';
import { madeUpDataset, scoresAt } from '@/test/made-up-corpus';
import { completedScores, sharedGround } from './coverage';
import { winnersOf } from './performance';

const corpus = [{ a: 0.9, b: 0.8, c: 0.6 }, { a: 0.7, b: 0.5 }, { a: 0.4 }].map((scores, index) =>
  madeUpDataset(`d${index}`, {
    results: Object.fromEntries(Object.entries(scores).map(([id, score]) => [id, scoresAt(score)])),
  }),
);
const wanted = ['a', 'b', 'c', 'new'];

test('a study takes the algorithms that most datasets have, on the datasets that have them', () => {
  expect(sharedGround(corpus, wanted)).toEqual({ algorithms: ['a', 'b'], datasets: corpus.slice(0, 2) });
  expect(winnersOf(corpus[1], ['new', 'b'])).toEqual(['b']);
});

test('a ranking fills a missing score with the usual gap, and an unknown algorithm with the middle one', () => {
  // The usual gaps are 0, 0.15 and 0.3.
  expect(completedScores(corpus, wanted, 'accuracy')[2]).toEqual(
    [0.4, 0.25, 0.1, 0.25].map((score) => expect.closeTo(score, 9)),
  );
  expect(completedScores(corpus, ['new'], 'accuracy')).toEqual([[0], [0], [0]]);
});
