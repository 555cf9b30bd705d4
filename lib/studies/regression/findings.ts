import { mean } from '@/lib/core/statistics';
import { adjustPValues } from '@/lib/core/corrections';
import { countOf } from '@/lib/core/wording';
import { compareWithPaper, type PaperComparison } from './paper';
import type { ExcludedMeasure } from './sample';
import type { Coefficient, Study } from './study';
import { isSignificant, OUTCOME_NAMES, SIGNIFICANCE } from './view';
import { algorithmNames, list, quoted } from './words';

/** A study in plain sentences. */
export interface Findings {
  headline: string;
  /** The measure of the headline. */
  strongest: string;
  details: string[];
  paper: PaperComparison;
  /** What was left out, and reasons to read the fit with care. */
  caveats: string[];
}

const HIGH_VIF = 10;
const MOST_NAMED = 4;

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

/** Above this, a dataset's own outcome is most of its fitted value. */
const RULING_LEVERAGE = 0.5;

function influenceOf({ measures, transforms, influential: [first], dropped, view }: Study): string[] {
  const logged = measures.filter((_, j) => transforms[j] !== 'none').map(quoted);
  return [
    first?.leverage > RULING_LEVERAGE &&
      `One dataset, ${first.title}, all but sets the coefficient of ${quoted(first.measure)} (leverage ${first.leverage.toFixed(2)}).`,
    view.influential === 'drop' && `Left out as influential: ${countOf(dropped.length, 'dataset')}.`,
    view.skewed === 'log' &&
      (logged.length > 0
        ? `Fitted on a log scale: ${list(logged)}.`
        : 'No feature is skewed enough for a log scale.'),
  ].filter((sentence) => sentence !== false);
}

function caveatsOf({ excluded, incomplete, fits: [{ slopes }] }: Study): string[] {
  const reasons: Record<ExcludedMeasure['reason'], string> = {
    undefined: 'Left out as undefined for over a fifth of these datasets',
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

/** Among dozens of uncorrected tests, one or two pass by luck alone. */
function underCorrection({ view, fits }: Study): { remaining: number; text: string } | null {
  if (view.correction !== 'none') return null;
  const slopes = fits.flatMap((fit) => fit.slopes);
  const remaining = adjustPValues(
    slopes.map(({ p }) => p),
    'holm',
  ).filter((p) => p < SIGNIFICANCE).length;
  const found = slopes.filter(isSignificant).length;
  return {
    remaining,
    text: `Of ${slopes.length} coefficients, ${found} ${found === 1 ? 'is' : 'are'} significant, and ${remaining || 'none'} after Holm’s correction for that many tests.`,
  };
}

function headlineOf(first: Effect | undefined, outcome: string, maybeLuck: boolean): string {
  if (!first) return `No feature has a significant effect on the ${outcome} of any of these algorithms.`;
  return maybeLuck
    ? `No effect is beyond luck. At most, a higher ${quoted(first.measure)} goes with ${directions(first, outcome)}.`
    : `${quoted(first.measure)} has the clearest effect: a higher value goes with ${directions(first, outcome)}.`;
}

export function describeStudy(study: Study): Findings {
  const corrected = underCorrection(study);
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
    if (corrected) details.push(corrected.text);
  }
  details.push(
    `Together the features explain ${span(
      study.fits.map(({ r2 }) => 100 * r2),
      0,
    )}% of the variation in ${outcome} across ${study.datasets.length} datasets.`,
  );
  return {
    headline: headlineOf(first, outcome, corrected?.remaining === 0),
    strongest: effects[0].measure,
    details,
    paper: compareWithPaper(study),
    caveats: [...study.notes, ...influenceOf(study), ...caveatsOf(study)],
  };
}
