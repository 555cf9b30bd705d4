import { expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { madeUpCorpus, scoresAt } from '@/test/made-up-corpus';
import { foldOfFamily } from '@/lib/recommend/examples';
import { ALGORITHM_SETS, bestFirst } from '@/lib/recommend/performance';
import { answerHeldOut, runStudy } from './study';
import { RECOMMENDERS } from '@/lib/recommend/types';

const algorithms = ALGORITHM_SETS.uddin;

/** The SVM wins where `correl` is high and the forest where it is low; trials see the scores through noise. */
function corpusWithTrials(size) {
  const effect = ({ correl }, id) =>
    ({ svm: 0.2 * (correl - 0.3), 'random-forest': 0.2 * (0.7 - correl) })[id] ?? 0;
  const random = createRandom(2);
  const rounds = Array(4).fill({ trainingRows: 4000, testRows: 1000 });
  return madeUpCorpus(size, effect).map((dataset) => {
    const recordOf = (id) => ({
      accuracy: rounds.map(() => dataset.results[id].accuracy + 0.01 * random.normal()),
      seconds: rounds.map(() => 0.05),
    });
    return {
      ...dataset,
      trialSchedule: { rows: 5000, balance: 1, rounds },
      trials: Object.fromEntries(algorithms.map((id) => [id, recordOf(id)])),
    };
  });
}

test("changing a family's results changes other families' rankings, and never its own", () => {
  const corpus = corpusWithTrials(40);
  const { family } = corpus[0];
  const rigged = Object.fromEntries(algorithms.map((id) => [id, scoresAt(id === 'knn' ? 1 : 0.1)]));
  const changed = corpus.map((dataset) =>
    dataset.family === family ? { ...dataset, results: rigged } : dataset,
  );
  const [before, after] = [corpus, changed].map(
    (datasets) => answerHeldOut(datasets, algorithms, 'accuracy').answersOf,
  );
  const own = (_, index) => corpus[index].family === family;
  const elsewhere = corpus.findIndex((dataset) => foldOfFamily(dataset.family) !== foldOfFamily(family));
  for (const recommender of RECOMMENDERS) {
    expect(after(recommender).filter(own)).toEqual(before(recommender).filter(own));
    expect(after(recommender)[elsewhere].merits).not.toEqual(before(recommender)[elsewhere].merits);
  }
});

test('a rule planted in the meta-features is found, and trials do better still', () => {
  const { study } = runStudy(corpusWithTrials(100), {
    algorithmSet: 'uddin',
    population: 'all',
    metric: 'accuracy',
  });
  const regret = Object.fromEntries(
    study.heldOut.map((record) => [record.recommender, record.regret.value[0]]),
  );
  // Always naming one of the two loses 0.4 * |correl - 0.5| half of the time: 5 points on average.
  expect(regret['average-rank']).toBeGreaterThan(4);
  expect(regret.pnn).toBeLessThan(1.5);
  expect(regret.forest).toBeLessThan(1);
  expect(regret.trials).toBeLessThan(0.2);
  // 5 + 5 + 4 + 4 trials of 0.05 s, against five algorithms of 1 s.
  expect(study.heldOut[0].costShare).toBeCloseTo(0.18, 4);
  expect(Math.abs(study.reliability.rangeCoverage - 0.8)).toBeLessThan(0.08);
});

test('the forecast falls with the rank, and its range holds its expected score', () => {
  const { answersOf } = answerHeldOut(corpusWithTrials(30), algorithms, 'accuracy');
  for (const { merits, details } of answersOf('trials')) {
    const ranked = bestFirst(merits).map((index) => details[index]);
    for (const key of ['expected', 'chance'])
      expect(ranked.map((entry) => entry[key])).toEqual(
        ranked.map((entry) => entry[key]).sort((a, b) => b - a),
      );
    for (const { expected, range } of ranked) expect(range[0] < expected && expected < range[1]).toBe(true);
    expect(ranked.map(({ trial }) => trial.rounds).toSorted()).toEqual([2, 4, 4, 4, 4]);
  }
});
