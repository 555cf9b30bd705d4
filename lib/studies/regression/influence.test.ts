import { expect, test } from 'vitest';
import { madeUpCorpus, scoresAt } from '@/test/made-up-corpus';
import { describeStudy } from './findings';
import { cooksDistances } from './influence';
import { prepareDesign } from './ols';
import { runStudy } from './study';
import { STUDY_CHOICES } from './view';

const PAPER = Object.fromEntries(Object.entries(STUDY_CHOICES).map(([key, [first]]) => [key, first]));
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const slopeOf = ({ fits }, measure) => fits[0].slopes.find((slope) => slope.measure === measure).b;

test("leverage and Cook's distance are statsmodels'", () => {
  const design = prepareDesign([
    { name: 'a', values: [1, 2, 3, 4, 5, 40] },
    { name: 'b', values: [2, 1, 4, 3, 7, 5] },
  ]);
  expect(design.leverages).toEqual(
    near([0.30019632, 0.47145352, 0.22155097, 0.19749397, 0.81175927, 0.99754594], 7),
  );
  expect(cooksDistances(design, [3, 1, 4, 1, 5, 9])).toEqual(
    near([0.175049, 0.035045, 0.047768, 0.17109, 0.063958, 382.182142], 5),
  );
});

test('a dataset that hides an effect is named, and the fit without it finds the effect', () => {
  const corpus = madeUpCorpus(80, ({ scaledKurtosis }) => -0.1 * scaledKurtosis);
  corpus[3].metaFeatures.scaledKurtosis = 9000;
  const study = runStudy(corpus, PAPER);
  expect(study.influential).toMatchObject([{ id: 'd003', measure: 'scaledKurtosis', value: 9000 }]);
  expect(describeStudy(study).caveats.join()).toContain('d003, all but sets');
  expect(slopeOf(study, 'scaledKurtosis')).toBeCloseTo(0, 2);
  const without = runStudy(corpus, { ...PAPER, influential: 'drop' });
  expect([without.datasets.length, without.dropped]).toEqual([79, study.influential]);
  expect(slopeOf(without, 'scaledKurtosis')).toBeCloseTo(-10, -0.3);
});

test('on a log scale, a slope is per tenfold, and only skewed features have one', () => {
  const corpus = madeUpCorpus(80, ({ instances }) => 0.2 * instances);
  for (const { metaFeatures } of corpus) metaFeatures.instances = 10 ** (5 * metaFeatures.instances);
  const study = runStudy(corpus, { ...PAPER, skewed: 'log' });
  expect(study.transforms).toEqual(Array(7).fill('none').with(1, 'log'));
  expect(slopeOf(study, 'instances')).toBeCloseTo(4, 0);
});

test('an imported algorithm is fitted beside ours on its datasets, or left out with a reason', () => {
  const corpus = madeUpCorpus(40).map((dataset, index) => ({
    ...dataset,
    imported: {
      ...(index < 30 && { 'imported:Wide': dataset.results.svm }),
      ...(index < 3 && { 'imported:Thin': scoresAt(0.5) }),
    },
  }));
  const { fits, datasets, notes } = runStudy(corpus, { ...PAPER, imported: 'all' });
  expect([datasets.length, fits.at(-1)]).toEqual([30, { ...fits[2], algorithm: 'imported:Wide' }]);
  expect(notes).toEqual([
    expect.stringMatching(/^Wide .* 30 of 40/),
    expect.stringMatching(/^Thin .* too few/),
  ]);
  expect(runStudy(corpus, { ...PAPER, imported: 'none' }).datasets).toHaveLength(40);
});
