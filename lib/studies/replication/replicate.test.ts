import { expect, test } from 'vitest';
import { madeUpCorpus } from '@/test/made-up-corpus';
import { describeReplication, sharedAccuracy } from './findings';
import { replicate } from './replicate';

const design = { algorithmSet: 'smith', population: 'all', metric: 'accuracy' };
const corpusOf = (size, effect) =>
  madeUpCorpus(size, effect).map((dataset) => ({ ...dataset, trialSchedule: { rounds: [{}] } }));

test('on noise, a narrow kernel scores by recall alone, and the findings say so', () => {
  const replication = replicate(corpusOf(30), design);
  for (const { smoothing, heldOut, protocol } of Object.values(replication.networks)) {
    // It recalls 24 of 30, and guesses the rest one time in six.
    expect(smoothing[0].training).toBe(1);
    expect(Math.abs(smoothing[0].protocol - (0.8 + 0.2 / 6))).toBeLessThan(0.03);
    expect(smoothing[0].heldOut).toBeLessThan(0.4);
    // Without ties, Table 2 adds up to Figure 1.
    for (const { winners, topK } of [heldOut, protocol])
      expect(sharedAccuracy(winners)).toBeCloseTo(topK.value[0], 3);
  }
  expect(describeReplication(replication).map(({ holds }) => holds)).toEqual([true, false, false]);
});

test('a rule in the meta-features is found held out', () => {
  const corpus = corpusOf(24, ({ correl }, id) => (id === (correl > 0.5 ? 'c45' : 'oner') ? 0.2 : 0)).map(
    (dataset) => ({ ...dataset, metaFeatures: { correl: dataset.metaFeatures.correl } }),
  );
  expect(describeReplication(replicate(corpus, design)).map(({ holds }) => holds)).toEqual([
    true,
    true,
    true,
  ]);
});

test('too few datasets give a message', () => {
  expect(() => replicate(corpusOf(10), design)).toThrow(
    'at least 8 unrelated ones, and this selection has 5',
  );
  expect(() => replicate(corpusOf(30), { ...design, population: 'classic' })).toThrow('has 0');
});
