import { deriveSeed } from '@/lib/core/random';
import { clamp } from '@/lib/core/statistics';
import { CERTAIN, LANES } from '@/lib/kernels/assembly/layouts/boosting';
import { piecesOf } from '@/lib/table/matrix';
import { holdOut, LOSS_FLOOR, stopEarly } from './early-stopping';
import { binningSeconds, roundSeconds } from './gradient-boosting/cost';
import { predictStages } from './gradient-boosting/predict';
import { openFit, prepare, type Ensemble } from './gradient-boosting/train';
import type { EncodedLearner, Shape } from './types';

const LEAST_ROWS = 5;
/** Small leaves and random cuts leave few bins that a search can skip. */
const NANOSECONDS_A_BIN = 1.5;
const RIDGE = 0.3;
/** A leaf tries this share of the columns, and about this many cuts of each. */
const [COLUMN_SHARE, CUTS] = [0.8, 3];
const ROUNDS_A_STAGE = 5;
const PATIENCE = 5;
const SECONDS_A_RUN = 1;
/** More rows bear more rounds. */
const REFIT_FACTOR = 1.2;
const USUAL_ROUNDS = 140;

/** On a wide table, searching the bins is most of the work. */
const binsOf = (columns: number) => (columns > 200 ? 24 : 128);

/** Larger tables get larger trees and, where rounds are costly, fewer and longer steps. */
function scheduleOf(shape: Shape) {
  const leaves = clamp(Math.round(Math.sqrt(shape.trainingRows) / 3.5), 6, 31);
  const seconds = roundSeconds(shape, leaves, binsOf(shape.columns), NANOSECONDS_A_BIN);
  const most = clamp(Math.floor(SECONDS_A_RUN / seconds), 100, 500);
  return { leaves, seconds, most, rate: Math.max(0.12, 25 / most) };
}

/** `scores` are held class by class, `stride` apart. */
function meanLoss(scores: Float32Array, stride: number, labels: Int32Array, rows: Int32Array): number {
  let loss = 0;
  for (let i = 0; i < rows.length; i++) {
    const own = labels[rows[i]] * stride + rows[i];
    let total = 1;
    for (let at = rows[i]; at < scores.length; at += stride)
      if (at !== own) total += Math.exp(scores[at] - scores[own]);
    loss -= Math.log(LOSS_FLOOR + 1 / total);
  }
  return loss / rows.length;
}

export const regularisedBoosting: EncodedLearner<Ensemble> = {
  id: 'regularised-boosting',
  name: 'Regularised boosting',
  explanation:
    'Gradient boosting with small trees and random cuts, which stops adding trees when held-out rows stop improving. It is seldom far from the best, on small and noisy tables too.',
  source:
    'Friedman (2001), with the penalty of Chen and Guestrin (2016) and the cuts of Geurts et al. (2006)',
  paper: null,
  fixedSettings: { 'L2 penalty': RIDGE, 'least rows a leaf': LEAST_ROWS },
  input: 'encoded',
  encoding: 'smooth',
  takesPieces: true,
  revision: 1,
  defaults: {},

  cost(shape) {
    const { seconds, most } = scheduleOf(shape);
    const rounds = Math.min(most, USUAL_ROUNDS * Math.max(1, shape.trainingRows / 1000) ** 0.4);
    return binningSeconds(shape) + (1.2 + REFIT_FACTOR) * rounds * seconds;
  },

  /** The mean of two runs: one that stops early, and one of that length on all the rows. */
  fit(training) {
    const prepared = prepare(training, {
      mostBins: binsOf(piecesOf(training.input).width),
      leastRows: LEAST_ROWS,
    });
    const { labels, groups, classes, columns } = prepared;
    const { leaves, most, rate } = scheduleOf({
      trainingRows: labels.length,
      testRows: 0,
      columns: columns.length,
      indicators: columns.filter(({ thresholds }) => thresholds.length === 1).length,
      classes: classes.length,
    });
    const room = Math.ceil((1 + REFIT_FACTOR) * most);
    const fit = openFit(prepared, room, leaves, deriveSeed(training.seed, 'boosting'));
    groups.forEach(({ slots, bundled }, group) =>
      slots.forEach(({ binCount }, lane) => {
        const share = bundled ? 1 : Math.min(1, CUTS / (binCount - 1));
        fit.chances[group * LANES + lane] = CERTAIN * COLUMN_SHARE * share;
      }),
    );

    const { held } = holdOut(training);
    const known = labels.slice();
    for (const row of held) known[row] = -1;
    fit.restart(known);
    const best = stopEarly({
      most: Math.floor(most / ROUNDS_A_STAGE),
      patience: PATIENCE,
      advance() {
        fit.boost(ROUNDS_A_STAGE, rate, RIDGE);
        return meanLoss(fit.scores, fit.stride, labels, held);
      },
      snapshot: () => [fit.get('trees'), fit.get('splits')],
    });
    fit.set('trees', best.snapshot[0]);
    fit.set('splits', best.snapshot[1]);
    fit.restart();
    fit.boost(Math.round(REFIT_FACTOR * ROUNDS_A_STAGE * best.stage), rate, RIDGE);

    const ensemble = fit.ensemble();
    const { leafValues } = ensemble.trees;
    for (let leaf = 0; leaf < leafValues.length; leaf++) leafValues[leaf] /= 2;
    return ensemble;
  },
  predict: (ensemble, input) => predictStages(ensemble, input, [ensemble.rounds])[0],
};
