import { describe, expect, it } from 'vitest';
import { ALGORITHM_SETS } from '@/lib/recommend/performance';
import { madeUpCorpus, scoresAt } from '@/test/made-up-corpus';
import { describeStudy } from './findings';
import { runStudy } from './study';
import { STUDY_CHOICES } from './view';

const PAPER = Object.fromEntries(Object.entries(STUDY_CHOICES).map(([key, [first]]) => [key, first]));
const study = (corpus, changes = {}) => runStudy(corpus, { ...PAPER, ...changes });
const slopeOf = ({ fits }, algorithm, measure) =>
  fits.find((fit) => fit.algorithm === algorithm).slopes.find((slope) => slope.measure === measure);
const idsOf = ({ datasets }) => datasets.map(({ id }) => id);

describe('the study', () => {
  it('recovers a planted effect, in points of the chosen outcome', () => {
    const corpus = madeUpCorpus(120, ({ weightedSd }, algorithm) =>
      algorithm === 'svm' ? 0.2 * weightedSd : 0,
    );
    const weighted = study(corpus, { predictors: 'weighted' });
    expect(slopeOf(weighted, 'svm', 'weightedSd').b).toBeCloseTo(20, -0.3);
    expect(slopeOf(weighted, 'knn', 'weightedSd').b).toBeCloseTo(0, -0.3);
    const balanced = study(corpus, { predictors: 'weighted', outcome: 'balanced-accuracy' });
    expect(slopeOf(balanced, 'svm', 'weightedSd').b).toBeCloseTo(10, 0);
  });

  it('takes relative performance among the chosen algorithms', () => {
    const corpus = madeUpCorpus(20);
    const accuracies = {
      'decision-tree': 0.5,
      'random-forest': 1,
      svm: 0.75,
      'logistic-regression': 0.625,
      knn: 0.5,
      oner: 0.1,
    };
    for (const [id, accuracy] of Object.entries(accuracies)) corpus[0].results[id] = scoresAt(accuracy);
    expect(study(corpus, { outcome: 'relative-performance' }).datasets[0].outcomes).toEqual([
      0, 100, 50, 25, 0,
    ]);
  });

  it('filters at the stated bounds', () => {
    const corpus = madeUpCorpus(60);
    Object.assign(corpus[0].metaFeatures, { minClassPct: 25, maxClassPct: 75 });
    Object.assign(corpus[1].metaFeatures, { minClassPct: 24.9, maxClassPct: 75.1 });
    corpus[2].results.oner = scoresAt(0.95);
    corpus[3].results.oner = scoresAt(0.949);
    corpus[4].metaFeatures.classes = 3;
    expect(idsOf(study(corpus)).slice(0, 5)).toEqual(['d000', 'd001', 'd002', 'd003', 'd005']);
    expect(idsOf(study(corpus, { predictors: 'smith' }))).toContain('d004');
    const balanced = idsOf(study(corpus, { imbalanced: 'drop' }));
    expect([balanced.includes('d000'), balanced.includes('d001')]).toEqual([true, false]);
    const onePerFamily = study(corpus, { ruled: 'drop', family: 'one' });
    expect(idsOf(onePerFamily).slice(0, 4)).toEqual(['d000', 'd003', 'd005', 'd006']);
  });

  it('uses the tuned results that there are, and says when there are none', () => {
    const corpus = madeUpCorpus(30);
    expect(() => study(corpus, { settings: 'tuned' })).toThrow(/no tuned results/);
    for (const dataset of corpus.slice(10)) dataset.tuned.svm = scoresAt(dataset.results.svm.accuracy + 0.1);
    const { fits, datasets } = study(corpus, { settings: 'tuned' });
    expect(fits.map(({ algorithm }) => algorithm)).toEqual(['svm']);
    expect(datasets).toHaveLength(20);
    expect(datasets[0].outcomes[0]).toBeCloseTo(100 * corpus[10].results.svm.accuracy + 10);
  });

  it("fits Smith's measures without those that are undefined, constant or collinear, and says so", () => {
    const corpus = madeUpCorpus(80);
    corpus[7].metaFeatures.sdRatio = null;
    const fitted = study(corpus, { predictors: 'smith' });
    expect(fitted.excluded).toEqual([
      { measure: 'cancor2', reason: 'undefined' },
      { measure: 'classes', reason: 'constant' },
      { measure: 'continuousPct', reason: 'collinear' },
      { measure: 'minClassPct', reason: 'collinear' },
    ]);
    expect([fitted.measures.length, fitted.datasets.length]).toEqual([17, 79]);
    expect(describeStudy(fitted).caveats.join(' ')).toMatch(
      /collinear.*Smallest class.*1 dataset is left out/,
    );
  });

  it('corrects over every slope of every algorithm, and clusters by family', () => {
    const { fits } = study(
      madeUpCorpus(40, ({ scaledSd }) => 0.02 * scaledSd),
      { correction: 'holm', errors: 'clustered' },
    );
    const [smallest] = fits.flatMap(({ slopes }) => slopes).sort((a, b) => a.p - b.p);
    expect(smallest.adjustedP / smallest.p).toBeCloseTo(35);
    expect(fits[0].errorDf).toBe(19);
  });

  it.each([0, 8])('gives a message for %i datasets', (size) => {
    expect(() => study(madeUpCorpus(size))).toThrow(
      `needs at least 9 datasets, and this selection has ${size}`,
    );
  });
});

describe('the findings', () => {
  const findings = (effect, changes) =>
    describeStudy(study(madeUpCorpus(100, effect), { correction: 'holm', ...changes }));
  const kurtosisHurts =
    (algorithms, size = -0.1) =>
    ({ scaledKurtosis }, id) =>
      algorithms.includes(id) ? size * scaledKurtosis : 0;
  const three = ['svm', 'logistic-regression', 'knn'];

  it.each([
    ['agrees', kurtosisHurts(three), /significantly negative for Support vector machine, Logistic/],
    ['partly', kurtosisHurts(['svm']), /not significant for Logistic regression or k-nearest/],
    ['partly', kurtosisHurts([...three, 'random-forest']), /It is significant for Random forest/],
    ['differs', kurtosisHurts([]), /not significant for any of the three/],
    ['differs', kurtosisHurts(three, 0.1), /significantly positive/],
  ])('say that the fit %s', (agreement, effect, text) => {
    expect(findings(effect).paper).toEqual({ agreement, text: expect.stringMatching(text) });
  });

  it.each([{ predictors: 'smith' }, { algorithms: 'smith' }, { outcome: 'balanced-accuracy' }])(
    'do not judge the paper by %o',
    (changes) => {
      expect(findings(kurtosisHurts(three), changes).paper.agreement).toBe('untested');
    },
  );

  it('lead with the clearest effect and its direction, or say that there is none', () => {
    expect(findings(({ classRatio }) => -0.2 * classRatio).headline).toMatch(
      /^“Class ratio”.* lower accuracy for all 5 algorithms/,
    );
    const mixed = findings(({ instances }, id) => ({ svm: 0.1, knn: -0.1 })[id] * instances || 0);
    expect(mixed.headline).toMatch(
      /higher accuracy for Support vector machine, and lower accuracy for k-nearest/,
    );
    expect(findings(() => 0).headline).toMatch(/^No feature/);
  });

  it('do not take luck for an effect when the tests are uncorrected', () => {
    const { headline, details } = findings(() => 0, { correction: 'none', algorithms: 'all' });
    expect(headline).toMatch(/^No effect is beyond luck/);
    expect(details.join(' ')).toMatch(
      new RegExp(`Of ${7 * ALGORITHM_SETS.all.length} coefficients, \\d .* none after Holm`),
    );
  });
});
