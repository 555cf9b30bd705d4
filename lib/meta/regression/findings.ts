import { mean } from '@/lib/core/statistics';
import { learnerById } from '@/lib/learners/registry';
import { MEASURES } from '@/lib/measures/registry';
import type { ExcludedMeasure } from './sample';
import type { Coefficient, Study } from './study';
import { isSignificant, OUTCOME_NAMES } from './view';

export type Agreement = 'agrees' | 'partly' | 'differs' | 'untested';

/** A study in plain sentences. */
export interface Findings {
  headline: string;
  /** The measure of the headline. */
  strongest: string;
  details: string[];
  paper: { agreement: Agreement; text: string };
  /** What was left out, and reasons to read the fit with care. */
  caveats: string[];
}

const PAPER_FINDS_KURTOSIS_FOR = ['svm', 'logistic-regression', 'knn'];
const PAPER_FINDS_LITTLE_FOR = ['decision-tree', 'random-forest'];
const HIGH_VIF = 10;
const MOST_NAMED = 4;

const list = (items: readonly string[], type: Intl.ListFormatType = 'conjunction') =>
  new Intl.ListFormat('en-GB', { type }).format(items);
const algorithmNames = (ids: readonly string[], type?: Intl.ListFormatType) =>
  list(
    ids.map((id) => learnerById(id).name),
    type,
  );

function quoted(measure: string): string {
  return `“${MEASURES.find(({ id }) => id === measure)?.name ?? measure}”`;
}

function span(values: readonly number[], digits: number): string {
  const [low, high] = [Math.min(...values), Math.max(...values)].map((value) =>
    value.toFixed(digits).replace('-', '−'),
  );
  return low === high ? low : `${low} to ${high}`;
}

interface Effect {
  measure: string;
  slopes: Coefficient[];
  significant: (Coefficient & { algorithm: string })[];
}

/** Each measure across the algorithms: those significant most often first, then by mean |t|. */
function effectsOf({ measures, fits }: Study): Effect[] {
  const strength = ({ slopes }: Effect) => mean(slopes.map(({ t }) => Math.abs(t)));
  return measures
    .map((measure, j) => {
      const slopes = fits.map(({ algorithm, slopes }) => ({ ...slopes[j], algorithm }));
      return { measure, slopes, significant: slopes.filter(isSignificant) };
    })
    .sort((a, b) => b.significant.length - a.significant.length || strength(b) - strength(a));
}

/** "lower accuracy for all 5 algorithms", or "higher accuracy for A and lower accuracy for B". */
function directions({ significant, slopes }: Effect, outcome: string): string {
  const part = (word: string, sign: number) => {
    const ids = significant.filter(({ b }) => Math.sign(b) === sign).map(({ algorithm }) => algorithm);
    if (ids.length === 0) return [];
    const counted =
      ids.length === slopes.length
        ? `all ${ids.length} algorithms`
        : `${ids.length} of ${slopes.length} algorithms`;
    return `${word} ${outcome} for ${ids.length > 2 ? counted : algorithmNames(ids)}`;
  };
  return [part('higher', 1), part('lower', -1)].flat().join(', and ');
}

function compareWithPaper({ view, measures, fits }: Study): Findings['paper'] {
  const claim =
    'Uddin and Lu found that higher kurtosis lowers the accuracy of the SVM, logistic regression and kNN, and matters little to the trees.';
  const kurtosis = measures.findIndex((id) => id === 'scaledKurtosis' || id === 'weightedKurtosis');
  const tested = PAPER_FINDS_KURTOSIS_FOR.every((id) => fits.some(({ algorithm }) => algorithm === id));
  if (kurtosis < 0 || !tested || view.outcome !== 'accuracy') {
    return {
      agreement: 'untested',
      text: `${claim} Testing that takes their features, their algorithms and plain accuracy.`,
    };
  }
  const having = (ids: string[], sign: number) =>
    fits
      .filter(
        ({ algorithm, slopes }) =>
          ids.includes(algorithm) &&
          isSignificant(slopes[kurtosis]) &&
          Math.sign(slopes[kurtosis].b) === sign,
      )
      .map(({ algorithm }) => algorithm);
  const [negative, positive] = [-1, 1].map((sign) => having(PAPER_FINDS_KURTOSIS_FOR, sign));
  const neither = PAPER_FINDS_KURTOSIS_FOR.filter((id) => !negative.includes(id) && !positive.includes(id));
  const trees = [-1, 1].flatMap((sign) => having(PAPER_FINDS_LITTLE_FOR, sign));
  const here = [
    negative.length > 0 && `significantly negative for ${algorithmNames(negative)}`,
    positive.length > 0 && `significantly positive for ${algorithmNames(positive)}`,
    neither.length > 0 &&
      `not significant for ${neither.length === 3 ? 'any of the three' : algorithmNames(neither, 'disjunction')}`,
  ].filter((part) => part !== false);
  const ofTrees =
    trees.length > 0
      ? `It is significant for ${algorithmNames(trees)}.`
      : 'It is not significant for the trees.';
  const complete = negative.length === PAPER_FINDS_KURTOSIS_FOR.length && trees.length === 0;
  return {
    agreement: complete ? 'agrees' : negative.length > 0 ? 'partly' : 'differs',
    text: `${claim} Here kurtosis is ${here.join(', and ')}. ${ofTrees}`,
  };
}

function caveatsOf({ excluded, incomplete, fits: [{ slopes }] }: Study): string[] {
  const reasons: Record<ExcludedMeasure['reason'], string> = {
    undefined: 'Left out as undefined for over a quarter of these datasets',
    constant: 'Left out as the same for all these datasets',
    collinear: 'Left out as exactly collinear with other measures',
  };
  const caveats = Object.entries(reasons).flatMap(([reason, text]) => {
    const names = excluded.filter((entry) => entry.reason === reason).map(({ measure }) => quoted(measure));
    return names.length > 0 ? `${text}: ${list(names)}.` : [];
  });
  if (incomplete > 0) {
    caveats.push(
      `${incomplete} ${incomplete === 1 ? 'dataset is' : 'datasets are'} left out for an undefined measure.`,
    );
  }
  const entangled = slopes.filter(({ vif }) => vif > HIGH_VIF).map(({ measure }) => quoted(measure));
  if (entangled.length > 0) {
    caveats.push(`Hard to tell apart from other measures (VIF above ${HIGH_VIF}): ${list(entangled)}.`);
  }
  return caveats;
}

export function describeStudy(study: Study): Findings {
  const outcome = OUTCOME_NAMES[study.view.outcome];
  const effects = effectsOf(study);
  const [first, ...others] = effects.filter(({ significant }) => significant.length > 0);
  const details: string[] = [];
  if (first) {
    if (
      first.measure === 'classRatio' &&
      study.view.outcome === 'accuracy' &&
      first.significant.every(({ b }) => b < 0)
    ) {
      details.push(
        'Lopsided classes flatter accuracy, since always naming the commoner one already scores well.',
      );
    }
    details.push(
      `With the other features held fixed, t is ${span(
        first.slopes.map(({ t }) => t),
        1,
      )}, and the standardised coefficient ${span(
        first.slopes.map(({ beta }) => beta),
        2,
      )}.`,
    );
    for (const effect of others.slice(0, MOST_NAMED - 1)) {
      details.push(`A higher ${quoted(effect.measure)} goes with ${directions(effect, outcome)}.`);
    }
    const idle = effects
      .filter(({ significant }) => significant.length === 0)
      .map(({ measure }) => quoted(measure));
    if (idle.length > 0) {
      const named =
        idle.length > MOST_NAMED
          ? `${idle.length} of the ${effects.length} features`
          : list(idle, 'disjunction');
      details.push(`No effect is significant for ${named}.`);
    }
  }
  details.push(
    `Together the features explain ${span(
      study.fits.map(({ r2 }) => 100 * r2),
      0,
    )}% of the variation in ${outcome} across ${study.datasets.length} datasets.`,
  );
  return {
    headline: first
      ? `${quoted(first.measure)} has the clearest effect: a higher value goes with ${directions(first, outcome)}.`
      : `No feature has a significant effect on the ${outcome} of any of these algorithms.`,
    strongest: effects[0].measure,
    details,
    paper: compareWithPaper(study),
    caveats: caveatsOf(study),
  };
}
