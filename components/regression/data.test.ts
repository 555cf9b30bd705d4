import { expect, it } from 'vitest';
import { madeUpCorpus } from '@/test/made-up-corpus';
import { observeOwn, regressionOf } from './data';
import { DEFAULT_VIEW } from './view';

const corpus = madeUpCorpus(20);
const results = [
  { algorithm: 'svm', tuned: false, accuracy: 0.75, plainAccuracy: 0.875, balancedAccuracy: 0.5 },
  { algorithm: 'knn', tuned: true, accuracy: 1, balancedAccuracy: 1 },
];

function outcomesOfOwn(metric, outcome) {
  const { study } = regressionOf(corpus, { ...DEFAULT_VIEW, outcome });
  return observeOwn([{ id: '1', name: 'own', metaFeatures: { classes: 2 }, metric, results }], study)[0]
    ?.outcomes;
}

it("marks a user's score only where it was measured as the corpus's was", () => {
  const none = Array(5).fill(null);
  expect(outcomesOfOwn('accuracy', 'accuracy')).toEqual(none.with(2, 75));
  expect(outcomesOfOwn('balanced-accuracy', 'balanced-accuracy')).toEqual(none.with(2, 50));
  expect(outcomesOfOwn('balanced-accuracy', 'accuracy')).toEqual(none.with(2, 87.5));
  expect(outcomesOfOwn('accuracy', 'balanced-accuracy')).toEqual(none);
  expect(outcomesOfOwn('accuracy', 'relative-performance')).toEqual(none);
  const { study } = regressionOf(corpus, DEFAULT_VIEW);
  expect(observeOwn([{ id: '1', metaFeatures: { classes: 3 }, results }], study)[0].unplaced).toBe(
    'it has 3 classes',
  );
});

it('fits a view once for each corpus, and turns a refusal into a message', () => {
  expect(regressionOf(corpus, DEFAULT_VIEW)).toBe(regressionOf(corpus, { ...DEFAULT_VIEW }));
  expect(regressionOf(corpus.slice(0, 3), DEFAULT_VIEW)).toEqual({
    problem: expect.stringMatching(/at least 9 datasets/),
  });
});
