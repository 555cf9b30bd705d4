import { expect, test } from 'vitest';
import { LEARNERS } from '@/lib/learners/registry';
import { MEASURES } from '@/lib/measures/registry';
import { shippedFolder } from './folder';
import { hashStudied } from './learn';
import { readManifest } from './manifest';
import { loadShippedCorpus } from './shipped';
import { currentRevisions } from './task';

const { datasets: corpus, evidence } = loadShippedCorpus();

test('the shipped results cover the manifest, and every measure and algorithm at its present revision', async () => {
  const identity = ({ id, title, family, tags }) => ({ id, title, family, tags });
  expect(corpus.map(identity)).toEqual(
    (await readManifest(`${shippedFolder()}/manifest.json`)).map(identity),
  );
  const [all, tunable] = [LEARNERS, LEARNERS.filter(({ grid }) => grid)].map((learners) =>
    learners.map(({ id }) => id),
  );
  for (const { id, stamps, metaFeatures, results, tuned, trials } of corpus) {
    expect(stamps, `${id}: run whichfit corpus build`).toMatchObject(currentRevisions());
    expect([metaFeatures, results, trials, tuned].map(Object.keys), id).toEqual([
      MEASURES.map((measure) => measure.id),
      all,
      all,
      metaFeatures.classes === 2 ? tunable : [],
    ]);
  }
});

test('the evidence was computed from the shipped results', () => {
  expect(evidence.resultsHash, 'run whichfit corpus evidence').toBe(hashStudied(corpus));
});
